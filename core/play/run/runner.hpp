#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "core/play/game.hpp"
#include "core/play/rules/turn.hpp"
#include "core/play/run/inventory.hpp"
#include "core/play/run/live_objects.hpp"

namespace waydown::play {

/// Runs the turns and changes the levels. It reaches the map and the objects only through the bus.
class Runner {
 public:
  explicit Runner(Setup setup);
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;

  void move(char letter);
  Snapshot save() const;
  void restore(const Snapshot& snapshot);

  const Setup& setup() const { return setup_; }
  const Outcome& outcome() const { return outcome_; }
  const Scene& scene() const { return scene_; }
  const std::optional<Error>& error() const { return error_; }
  std::size_t subscription_count() const { return channel_->bus.subscription_count(); }

  VariableValues values_of(std::size_t object) const {
    return play::values_of(*levels_.back(), compiled().instances[object]);
  }

  // The World of rules/turn.hpp.

  const CompiledLevel& compiled() const { return levels_.back()->compiled(); }
  Tile player() const { return outcome_.player; }
  void place_player(Tile tile) { outcome_.player = tile; }
  bool is_floor(Tile tile);
  bool is_refused(const Move& move);
  void step(const Move& move);
  void bump(const Move& move);
  void greet_at(Tile tile);
  void announce(TopicId topic);
  void drain();
  std::optional<Move> take_send() { return std::exchange(sent_, std::nullopt); }
  void disturb(Tile tile) { disturbed_.push_back(tile); }
  std::vector<Shifted> weigh();
  void shift(const Shifted& shifted);
  bool is_won() const { return level_won_; }
  bool is_dead() const { return outcome_.health == 0; }
  void lose() { outcome_.lost = true; }
  bool is_looping() const { return error_.has_value(); }
  void note_loop();

 private:
  void open_game();
  void subscribe_self(Scope scope);
  void open_level(std::size_t level, const std::vector<int>& state = {});
  void start_level(std::size_t level, std::optional<Tile> from);
  void go_down_while_won();
  void tear_down();
  void gather_scene();
  void deliver(Topic topic, const Move& move);
  PublishOptions at(Tile tile) const { return {.sender = self_, .at = to_spot(tile)}; }

  Setup setup_;
  Outcome outcome_;
  Scene scene_;
  Inventory inventory_{outcome_};
  std::optional<Error> error_;
  bool level_won_ = false;
  // These are empty between turns.
  std::optional<Move> sent_;
  std::vector<Tile> disturbed_;
  std::map<std::uint64_t, Tile> weighed_at_;  ///< of each sensor that must shift
  /// The level being played comes last. Those before it leaked, and their subscriptions still need them.
  std::vector<std::unique_ptr<LiveObjects>> levels_;
  std::unique_ptr<Channel> channel_;
  Scope game_scope_;
  Owner self_;
};

}  // namespace waydown::play
