#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/proof/search/budget.hpp"
#include "core/proof/search/moves.hpp"
#include "core/proof/search/state_set.hpp"

namespace waydown::proof {

/// A move from a state, in one number.
struct Edge {
  static constexpr std::uint32_t none = UINT32_MAX;

  static std::uint32_t of(StateId from, std::size_t move) {
    return from << 3 | static_cast<std::uint32_t>(move);
  }
  static StateId from(std::uint32_t edge) { return edge >> 3; }
  static std::size_t move(std::uint32_t edge) { return edge & 7; }
};

/// All the states that play can reach, numbered breadth-first from 0, and where each move leads.
/// The constructor searches until it has them all, meets an event loop or has spent the budget.
class Graph {
 public:
  /// Targets that are no state.
  static constexpr std::uint32_t to_win = 0x7FFFFFFE;
  static constexpr std::uint32_t to_nowhere = 0x7FFFFFFF;  ///< the move changes nothing, or is a wait's twin

  Graph(Machine& machine, Budget& budget);

  const StateSet& states() const { return states_; }
  /// The states below this number have their moves. It is all of them when the search was complete.
  std::size_t explored() const { return explored_; }
  const TileSet& reached() const { return reached_; }
  const std::optional<std::string>& shortest_win() const { return shortest_win_; }
  const std::optional<std::string>& shortest_loop() const { return shortest_loop_; }

  std::uint32_t target(StateId from, std::size_t move) const { return targets_[from][move] & ~lesson_bit; }
  /// Whether a teacher fires or a pupil is touched in that turn.
  bool bears_on_lesson(StateId from, std::size_t move) const {
    return (targets_[from][move] & lesson_bit) != 0;
  }
  std::string shortest_play_to(StateId state) const;

  /// By state, whether some play from it wins. It wipes bears_on_lesson(). None when it is cancelled.
  std::optional<std::vector<std::uint8_t>> find_winnable(Budget& budget);

 private:
  static constexpr std::uint32_t lesson_bit = 0x80000000;

  struct Batch;

  void explore(Machine& machine, Budget& budget);
  std::size_t try_moves(Machine& machine, StateId from, Batch& batch);
  bool file_moves(const Batch& batch, Budget& budget);
  std::uint32_t& slot(std::uint32_t edge) { return targets_[Edge::from(edge)][Edge::move(edge)]; }

  StateSet states_;
  Rows<std::uint32_t> targets_{move_count};
  std::size_t explored_ = 0;
  std::vector<StateId> layers_;  ///< the first state at each distance from the start
  TileSet reached_;
  std::optional<std::string> shortest_win_;
  std::optional<std::string> shortest_loop_;
};

}  // namespace waydown::proof
