#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.hpp"
#include "core/level/level.hpp"
#include "core/play/deed.hpp"
#include "core/play/outcome.hpp"
#include "core/play/scene.hpp"
#include "core/play/teardown.hpp"
#include "waydown/recorder.hpp"

namespace waydown::play {

/// Up, down, left, right, wait, history and query.
inline constexpr std::string_view move_letters = "UDLRWHQ";

/// Moves as a person may type them: any case, with spaces or commas between. Gives the plain letters.
Result<std::string> parse_moves(std::string_view typed);

/// The first validation error, of kind "invalid-level".
std::optional<Error> why_unplayable(const Level& level);

struct Setup {
  std::vector<Level> levels;  ///< one level, or a campaign's
  Teardown teardown = Teardown::scoped;
  std::size_t first_level = 0;
  std::optional<Tile> from;  ///< in place of the first level's start
  /// Gets every record, stamped with its turn. Call its end() before the game is destroyed.
  std::optional<Recorder> recorder;
  DeedWatcher on_deed;
};

/// All of play's state as one flat value. Which subscriptions are live follows from it.
struct Snapshot {
  std::string bytes;

  bool operator==(const Snapshot&) const = default;
  std::uint64_t hash() const;
};

class Runner;

/// A level or campaign being played on a bus. Equal setups and moves give equal games and equal traces.
class Game {
 public:
  /// Fails with kind "invalid-level" when a level to be played has a validation error. An event loop at the
  /// level's start still gives a game: see error().
  static Result<Game> start(Setup setup);
  Game(Game&& other) noexcept;
  Game& operator=(Game&& other) noexcept;
  ~Game();

  /// One of move_letters. Ignored once the game is over.
  void move(char letter);
  void play(std::string_view letters);

  /// The last level is won, a level is lost, or an event loop stopped play.
  bool over() const { return outcome().won || outcome().lost || error().has_value(); }
  /// The event loop that stopped play, of kind "event-loop".
  const std::optional<Error>& error() const;
  /// The position, the inventory and the crawl.
  const Outcome& outcome() const;
  const Scene& scene() const;
  const Setup& setup() const;
  /// The level being played.
  const Level& level() const { return setup().levels[outcome().level]; }
  std::size_t subscription_count() const;
  /// The variables of one of that level's objects, also of one with no place in the scene.
  VariableValues values_of(std::size_t object) const;

  Snapshot save() const;
  /// Takes a snapshot of any game with the same setup. A trace shows the old level end and another begin.
  void restore(const Snapshot& snapshot);

 private:
  explicit Game(std::unique_ptr<Runner> runner);
  std::unique_ptr<Runner> runner_;
};

}  // namespace waydown::play
