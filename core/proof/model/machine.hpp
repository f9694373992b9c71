#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/play/rules/conduct.hpp"
#include "core/proof/model/board.hpp"
#include "core/proof/model/slice.hpp"

namespace waydown::proof {

enum class Ending : std::uint8_t { goes_on, won, event_loop };

/// Runs the rules of core/play on a slice, with flat tables in place of the bus. A state is words() words.
class Machine final : public play::Context {
 public:
  Machine(const Wiring& wiring, const Board& board, Slice slice);

  const Board& board() const { return board_; }
  const Slice& slice() const { return slice_; }
  std::size_t words() const { return words_; }
  Tile player_in(const Word* state) const { return {player_x_.read(state), player_y_.read(state)}; }
  /// False when nothing hears the tick.
  bool waiting_matters() const { return !listeners_[play::tick_topic].empty(); }

  /// Makes `state` the level as it is after its start.
  Ending begin(Word* state);
  Ending turn(Word* state, Tile step);
  /// The state after these moves.
  std::vector<Word> state_after(std::string_view moves);

  /// Whether the actor has fired in any turn so far. It counts only where the slice shows its firing.
  bool has_fired(const Actor& actor) const { return fired_[actor.index] != 0; }
  /// In the last turn: the teachers that fired, and the pupils that were touched.
  const Indexes& taught() const { return taught_; }
  const Indexes& touched() const { return touched_; }
  /// A measure of the time that the last turn took.
  std::size_t effort() const { return 1 + words_ + deliveries_ + unlisted_.size() * unlisted_.size(); }

  // The Context of the objects.

  Tile player() const override { return player_; }
  bool player_holds(const Actor& asker, ColorId color) override;
  bool has_room(const Actor& monster, Tile tile) override;
  void fire(const Actor& actor) override;
  void publish(const Actor& /*actor*/, TopicId topic) override { announce(topic); }
  void give_key(const Actor& actor, ColorId color, bool kept) override;
  void spend_key(const Actor& actor, ColorId color) override;
  void win(const Actor& /*actor*/) override { ending_ = Ending::won; }

  // The World of a turn.

  void place_player(Tile tile);
  bool is_floor(Tile tile) const { return board_.is_floor(tile); }
  bool is_refused(Tile from, Tile to);
  void step(Tile from, Tile to);
  void bump(Tile from, Tile to);
  void greet_at(Tile tile);
  void announce(TopicId topic) {
    if (!listeners_[topic].empty()) queue_.push_back(topic);
  }
  void drain() {
    if (!queue_.empty()) deliver_all();
  }
  bool level_over() const { return ending_ != Ending::goes_on; }

 private:
  enum Role : std::uint8_t { in_slice = 1, teacher = 2, pupil = 4 };
  struct Listener {
    const Actor* actor;
    const Wire* wire;  ///< null for a monster's move
  };

  void list_listeners();
  void start_turn(Word* state);
  void meet_unlisted(Tile from, Tile to);
  void touch(const Actor& actor, play::Conduct::Act act);
  void deliver_all();

  const Board& board_;
  Slice slice_;
  Variable player_x_;
  Variable player_y_;
  std::size_t words_ = 0;
  std::size_t most_deliveries_;
  std::vector<std::uint8_t> roles_;               ///< by actor
  std::vector<std::vector<Listener>> listeners_;  ///< by topic
  std::vector<const Actor*> unlisted_;
  std::vector<std::uint8_t> fired_;

  Tile player_;
  Ending ending_ = Ending::goes_on;
  std::size_t deliveries_ = 0;
  std::vector<TopicId> queue_;
  std::vector<const Actor*> met_;  ///< by the step under way, in file order; only the refusers, if any
  Indexes taught_;
  Indexes touched_;
};

}  // namespace waydown::proof
