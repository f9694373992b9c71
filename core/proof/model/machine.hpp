#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "core/proof/model/world.hpp"

namespace waydown::proof {

/// Plays turns on packed states of a slice. A state is words() words.
class Machine {
 public:
  explicit Machine(Slice slice);
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;

  const Model& model() const { return tables_.model; }
  const Board& board() const { return board_; }
  const Slice& slice() const { return tables_.slice; }
  const Tables& tables() const { return tables_; }
  std::size_t words() const { return slice().words; }
  std::size_t mark_count() const { return slice().marks.size(); }
  Spot spot_in(const Word* state) const { return static_cast<Spot>(state[0] & player_mask_); }
  bool is_worth_trying(Spot spot, std::size_t move) const { return tables_.is_worth_trying(spot, move); }

  /// The level as it is after its start, and what happened in that.
  const std::vector<Word>& start() const { return start_; }
  Ending start_ending() const { return start_ending_; }
  const Marks& start_marks() const { return start_marks_; }

  Ending turn(Word* state, std::size_t move) {
    const Spot spot = spot_in(state);
    if ((plain_steps(state, spot) >> move & 1U) == 0) return play_turn(state, move);
    step_plainly(state, spot, move);
    if (tables_.waiting_matters) return play_turn(state, wait_move);
    world_.clear_marks();
    return Ending::goes_on;
  }

  // The parts of turn(). A plain step runs no rule, so what is left of its turn is the same as a wait.

  static constexpr unsigned stands_alone = 1U << move_count;
  /// A bit for each, and `stands_alone` if nothing that moves shares the player's tile.
  unsigned plain_steps(const Word* state, Spot spot) const {
    unsigned steps = tables_.plain_steps[spot] | stands_alone;
    if (movers_.empty()) return steps;
    const int here = model().packed(board_.tile_of(spot));
    const int row = model().packed({0, 1});
    for (const Cell& mover : movers_) {
      const int gap = mover.read(state) - here;
      steps &= ~((gap == -row ? 1U : 0) | (gap == row ? 2U : 0) | (gap == -1 ? 4U : 0) | (gap == 1 ? 8U : 0) |
                 (gap == 0 ? stands_alone : 0));
    }
    return steps;
  }
  void step_plainly(Word* state, Spot spot, std::size_t step) const {
    state[0] ^= spot ^ board_.next(spot, step);
  }
  Ending play_turn(Word* state, std::size_t move);

  const Marks& marks() const { return world_.marks(); }
  std::size_t effort() const { return world_.effort(); }
  std::vector<Word> state_after(std::string_view moves);

  /// Whether there is hurt that does not count against a player who is stuck.
  bool can_forgive() const { return slice().keeps(model().mercy); }
  void forgive(Word* state) const;

  /// Twins are things to push that no rule can tell apart, so it is all one which of them stands where.
  bool has_twins() const { return !twins_.empty(); }
  void sort_twins(Word* state) {
    if (has_twins()) sort_each_set_of_twins(state);
  }

 private:
  struct PackedStore {
    const Cell* cells;
    Word* state = nullptr;

    int get(VariableId variable) const { return cells[variable].read(state); }
    void set(VariableId variable, int value) const { cells[variable].write(state, value); }
    bool is(VariableId variable, int value) const { return get(variable) == value; }
    bool is_at(const Instance& /*instance*/, VariableId position, int tile) const {
      return is(position, tile);
    }
  };

  /// A wait in which nothing was marked, and the player was in nobody's way. It goes the same wherever else
  /// the player stands, but on `tried`. The moves from one state mostly share it, which spares running the
  /// rules.
  struct KnownWait {
    bool valid = false;
    std::vector<Word> before;  ///< without the player
    std::vector<Word> after;
    std::vector<Spot> tried;
  };

  bool repeat_wait(Word* state, Spot spot);
  Ending wait_and_remember(Word* state, Spot spot);
  void find_twins();
  void sort_each_set_of_twins(Word* state);

  Tables tables_;
  const Board& board_;
  Word player_mask_;
  World<PackedStore> world_;
  bool waits_repeat_;  ///< no rule asks where the player is, or moves them
  KnownWait known_wait_;
  std::vector<Cell> movers_;
  std::vector<std::vector<Cell>> twins_;
  std::vector<int> positions_;
  std::vector<Word> start_;
  Ending start_ending_;
  Marks start_marks_;
};

}  // namespace waydown::proof
