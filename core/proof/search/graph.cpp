#include "core/proof/search/graph.hpp"

#include <algorithm>
#include <array>
#include <new>
#include <span>
#include <utility>

namespace waydown::proof {

/// The turns from several states of one layer. All are played before any is looked up, so that the waits for
/// memory overlap.
struct Graph::Batch {
  static constexpr std::size_t most_states = 16;
  static constexpr std::size_t most_effort = 10'000;

  struct Turn {
    const Word* state;
    std::uint64_t hash;
    std::uint32_t* target;
    std::uint32_t edge;
    Ending ending;
  };

  explicit Batch(std::size_t state_words) : words(most_states * move_count * state_words) {}

  std::vector<Word> words;
  std::array<Turn, most_states * move_count> turns{};
  std::size_t size = 0;
  std::size_t states = 0;
};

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
  Batch batch(machine.words());
  for (std::size_t layer_end = 0; explored_ < states_.size();) {
    if (explored_ == layer_end) {
      layers_.push_back(explored_);
      layer_end = states_.size();
    }
    std::size_t effort = 0;
    batch.states = batch.size = 0;
    while (explored_ + batch.states < layer_end && batch.states < Batch::most_states &&
           effort < Batch::most_effort) {
      effort += try_moves(machine, explored_ + batch.states++, batch);
    }
    if (!file_moves(batch, budget) || !budget.work(effort, states_.size())) return;
  }
}

std::size_t Graph::try_moves(Machine& machine, StateId from, Batch& batch) {
  const std::size_t words = machine.words();
  const Word* state = states_[from];
  const Tile player = machine.player_in(state);
  reached_.add(player);
  std::uint32_t* targets = targets_.add();
  std::fill_n(targets, move_count, to_nowhere);
  std::size_t effort = 1;
  for (std::size_t move = 0; move < move_count; ++move) {
    if (!is_worth_trying(machine, player, move)) continue;
    Word* next = &batch.words[batch.size * words];
    copy_state(state, next, words);
    const Ending ending = machine.turn(next, move_steps[move]);
    effort += machine.effort();
    if (!machine.taught().empty() || !machine.touched().empty()) targets[move] |= lesson_bit;
    if (ending == Ending::goes_on && same_state(state, next, words)) continue;
    batch.turns[batch.size++] = {next, states_.expect(next), &targets[move], Edge::of(from, move), ending};
    if (ending == Ending::won) reached_.add(machine.player());
    if (ending == Ending::event_loop) break;
  }
  return effort;
}

bool Graph::file_moves(const Batch& batch, Budget& budget) {
  const auto play_through = [this](std::uint32_t edge) {
    return shortest_play_to(Edge::from(edge)) + turn_letters[Edge::move(edge)];
  };
  for (const Batch::Turn& turn : std::span(batch.turns).first(batch.size)) {
    if (turn.ending == Ending::event_loop) {
      shortest_loop_ = play_through(turn.edge);
      return false;
    }
    if (turn.ending == Ending::won && !shortest_win_) shortest_win_ = play_through(turn.edge);
    const std::uint32_t target = turn.ending == Ending::won ? to_win : states_.add(turn.state, turn.hash);
    if (target == StateSet::full) {
      budget.search_is_full();
      return false;
    }
    *turn.target = (*turn.target & lesson_bit) | target;
  }
  explored_ += batch.states;
  return true;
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
  // Many states have a move to a later one that wins. One sweep settles those, and leaves fewer to link.
  for (auto from = static_cast<StateId>(explored_); from-- > 0;) {
    const std::span<std::uint32_t, move_count> targets(targets_[from], move_count);
    bool wins = false;
    for (std::uint32_t& to : targets) {
      to &= ~lesson_bit;
      wins = wins || (to < to_win ? winnable[to] != 0 : to == to_win);
    }
    winnable[from] = wins ? 1 : 0;
    for (std::size_t move = 0; move < move_count && !wins; ++move) {
      if (targets[move] < to_win)
        targets[move] = std::exchange(moves_into[targets[move]], Edge::of(from, move));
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
    if (winnable[state] != 0 && moves_into[state] != Edge::none) unlink_moves_into(state);
    while (!waiting.empty()) {
      const StateId next = waiting.back();
      waiting.pop_back();
      unlink_moves_into(next);
      if (!budget.work(move_count)) return std::nullopt;
    }
  }
  for (StateId state = 0; state < explored_; ++state) {
    if (winnable[state] == 0) unlink_moves_into(state);
  }
  return winnable;
}

}  // namespace waydown::proof
