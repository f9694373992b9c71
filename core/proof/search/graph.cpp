#include "core/proof/search/graph.hpp"

#include <algorithm>
#include <new>
#include <utility>

namespace waydown::proof {

Graph::Graph(Machine& machine, Budget& budget)
    : states_(machine.words(), budget.allow(machine.words() * sizeof(Word) + StateSet::index_bytes +
                                            move_count * sizeof(std::uint32_t))),
      reached_(machine.board()) {
  try {
    explore(machine, budget);
  } catch (const std::bad_alloc&) {
    budget.stop(Stop::out_of_memory);
  }
  states_.seal();
  budget.add_states(states_.size());
  if (shortest_loop_) budget.stop(Stop::event_loop);
}

void Graph::explore(Machine& machine, Budget& budget) {
  std::vector<Word> next(machine.words());
  const Ending ending = machine.begin(next.data());
  reached_.add(machine.player());
  if (ending != Ending::goes_on) {
    (ending == Ending::won ? shortest_win_ : shortest_loop_) = "";
    return;
  }
  if (states_.add(next.data()) == StateSet::full) return budget.search_is_full();
  for (std::size_t layer_end = 0; explored_ < states_.size(); ++explored_) {
    if (explored_ == layer_end) {
      layers_.push_back(explored_);
      layer_end = states_.size();
    }
    if (!explore_state(machine, budget, explored_, next.data())) return;
  }
}

bool Graph::explore_state(Machine& machine, Budget& budget, StateId from, Word* next) {
  const std::size_t words = machine.words();
  const Word* state = states_[from];
  const Tile player = machine.player_in(state);
  reached_.add(player);
  std::uint32_t* targets = targets_.add();
  std::size_t effort = 1;
  for (std::size_t move = 0; move < move_count; ++move) {
    std::uint32_t target = to_nowhere;
    if (is_worth_trying(machine, player, move)) {
      copy_state(state, next, words);
      const Ending ending = machine.turn(next, move_steps[move]);
      effort += machine.effort();
      if (ending == Ending::event_loop) {
        shortest_loop_ = shortest_play_to(from) + turn_letters[move];
        return false;
      }
      if (ending == Ending::won) {
        target = to_win;
        reached_.add(machine.player());
        if (!shortest_win_) shortest_win_ = shortest_play_to(from) + turn_letters[move];
      } else if (!same_state(state, next, words)) {
        target = states_.add(next);
      }
      if (target == StateSet::full) {
        budget.search_is_full();
        return false;
      }
      if (!machine.taught().empty() || !machine.touched().empty()) target |= lesson_bit;
    }
    targets[move] = target;
  }
  return budget.work(effort, states_.size());
}

/// No state stores where it came from: some move in the layer before it leads to it.
std::string Graph::shortest_play_to(StateId state) const {
  std::string moves;
  for (auto layer = std::ranges::upper_bound(layers_, state) - 1; layer != layers_.begin();) {
    std::uint32_t edge = Edge::of(*--layer, 0);
    while (Edge::move(edge) >= move_count || target(Edge::from(edge), Edge::move(edge)) != state) ++edge;
    moves += turn_letters[Edge::move(edge)];
    state = Edge::from(edge);
  }
  std::ranges::reverse(moves);
  return moves;
}

/// Searches backward from the wins. For that while, each move's slot links it to the next move into the same
/// state, so the way back costs no second copy of the graph.
std::optional<std::vector<std::uint8_t>> Graph::find_winnable(Budget& budget) {
  std::vector<std::uint8_t> winnable(explored_);
  Indexes moves_into(explored_, Edge::none);
  // Most states have a move to a later one that wins. One sweep settles those, and leaves fewer to link.
  for (auto from = static_cast<StateId>(explored_); from-- > 0;) {
    for (std::size_t move = 0; move < move_count && winnable[from] == 0; ++move) {
      const std::uint32_t to = target(from, move);
      winnable[from] = to == to_win || (to < to_win && winnable[to] != 0) ? 1 : 0;
    }
    for (std::size_t move = 0; move < move_count && winnable[from] == 0; ++move) {
      const std::uint32_t to = target(from, move);
      if (to < to_win) targets_[from][move] = std::exchange(moves_into[to], Edge::of(from, move));
    }
    if (!budget.work(1)) return std::nullopt;
  }

  Indexes waiting;
  const auto unlink_moves_into = [&](StateId to) {
    for (std::uint32_t edge = std::exchange(moves_into[to], Edge::none); edge != Edge::none;) {
      if (winnable[to] != 0 && std::exchange(winnable[Edge::from(edge)], 1) == 0)
        waiting.push_back(Edge::from(edge));
      edge = std::exchange(slot(edge), to);
    }
  };
  for (StateId state = 0; state < explored_; ++state) {
    if (winnable[state] != 0) unlink_moves_into(state);
    while (!waiting.empty()) {
      const StateId next = waiting.back();
      waiting.pop_back();
      unlink_moves_into(next);
      if (!budget.work(move_count)) return std::nullopt;
    }
  }
  for (StateId state = 0; state < explored_; ++state) unlink_moves_into(state);
  return winnable;
}

}  // namespace waydown::proof
