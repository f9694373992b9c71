#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/proof/model/machine.hpp"
#include "core/proof/search/budget.hpp"
#include "core/proof/search/state_set.hpp"

namespace waydown::proof {

/// The states that play can reach, numbered breadth-first from the roots, and where each move leads.
class Graph {
 public:
  /// Targets that are no state.
  static constexpr std::uint32_t to_win = 0x7FFFFFFD;
  static constexpr std::uint32_t to_loss = 0x7FFFFFFE;
  static constexpr std::uint32_t to_nowhere = 0x7FFFFFFF;  ///< the move changes nothing, or is a wait's twin

  /// It remembers the `tracked` marks of every move, and of the others only where each first comes.
  Graph(Machine& machine, const Marks& tracked, Budget& budget);
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;
  ~Graph() { budget_.release(held_); }

  /// Before any extend(). It gives StateSet::full if the budget is spent.
  StateId add_root(const Word* state);
  /// Searches on until it has about this many states, or all, or meets its first win.
  void extend(std::size_t states);
  bool complete() const { return !stopped_ && explored_ == states_.size(); }
  /// False once it is complete, has met an event loop or has spent the budget.
  bool can_grow() const { return !stopped_ && explored_ < states_.size(); }

  const StateSet& states() const { return states_; }
  /// The states below this number have their moves.
  std::size_t explored() const { return explored_; }
  const SpotSet& reached() const { return reached_; }

  std::uint32_t target(StateId from, std::size_t move) const { return targets_[from][move] & ~marked_bit; }
  std::span<const Mark> marks(StateId from, std::size_t move) const {
    return (targets_[from][move] & marked_bit) != 0 ? marks_of(Edge::of(from, move))
                                                    : std::span<const Mark>();
  }
  /// The last move of a shortest play that leaves this mark, or Edge::none.
  std::uint32_t first_with(Mark mark) const { return first_with_[mark]; }
  /// For a graph with one root: a shortest play that ends with this move.
  std::string play_through(std::uint32_t edge) const;

 private:
  static constexpr std::uint32_t marked_bit = 0x80000000;

  struct Batch;
  struct MarkedEdge {
    std::uint32_t edge;
    std::uint32_t list;
  };

  template <class Work>
  void within_budget(const Work& work);
  StateId add(const Word* state, std::uint64_t hash);
  void explore(std::size_t states);
  std::size_t try_moves(StateId from, Batch& batch);
  std::uint32_t note_marks(std::uint32_t edge);
  bool file_moves(const Batch& batch);
  std::span<const Mark> marks_of(std::uint32_t edge) const;

  Machine& machine_;
  Budget& budget_;
  std::size_t bytes_per_state_;
  std::size_t held_ = 0;
  StateSet states_;
  Rows<std::uint32_t> targets_{move_count};
  std::size_t explored_ = 0;
  std::size_t layer_end_ = 0;
  std::vector<StateId> layers_;  ///< the first state at each distance from the roots
  bool stopped_ = false;
  SpotSet reached_;

  std::vector<bool> tracked_;  ///< by mark
  Indexes first_with_;         ///< by mark
  std::vector<MarkedEdge> marked_;
  std::map<Marks, std::uint32_t> list_numbers_;
  std::vector<const Marks*> lists_;
  Marks scratch_;
};

}  // namespace waydown::proof
