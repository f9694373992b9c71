#include "core/proof/search/graph.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <new>

namespace waydown::proof {

/// The turns from several states of one layer. All are played before any is looked up, so that the waits for
/// memory overlap.
struct Graph::Batch {
  static constexpr std::size_t most_states = 16;
  static constexpr std::size_t most_effort = 10'000;

  struct Turn {
    const Word* state;
    std::uint64_t hash;
    std::uint32_t edge;
    bool can_be_undone;
  };

  explicit Batch(std::size_t state_words) : words(most_states * move_count * state_words) {}

  std::vector<Word> words;
  std::array<Turn, most_states * move_count> turns{};
  std::size_t size = 0;
  std::size_t states = 0;
};

Graph::Graph(Machine& machine, const Marks& tracked, Budget& budget)
    : machine_(machine),
      budget_(budget),
      // The way back from the wins takes as much as the moves do, and the index is freed before it.
      bytes_per_state_(machine.words() * sizeof(Word) + (2 * move_count + 1) * sizeof(std::uint32_t)),
      states_(machine.words(), 0),
      reached_(machine.board()),
      tracked_(machine.mark_count()),
      first_with_(machine.mark_count(), Edge::none) {
  for (const Mark mark : tracked) tracked_[mark] = true;
}

template <class Work>
void Graph::within_budget(const Work& work) {
  const std::size_t states = states_.size();
  const std::size_t marked = marked_.capacity();
  states_.allow(budget_.allow(bytes_per_state_ + (marked_.empty() ? 0 : sizeof(MarkedEdge))));
  try {
    work();
  } catch (const std::bad_alloc&) {
    budget_.stop(Stop::out_of_memory);
    stopped_ = true;
  }
  const std::size_t bytes =
      (states_.size() - states) * bytes_per_state_ + (marked_.capacity() - marked) * sizeof(MarkedEdge);
  budget_.add_states(states_.size() - states);
  budget_.hold(bytes);
  held_ += bytes;
}

inline StateId Graph::add(const Word* state, std::uint64_t hash) {
  const StateId id = states_.add(state, hash);
  if (id == targets_.size()) std::fill_n(targets_.add(), move_count, to_nowhere);
  return id;
}

StateId Graph::add_root(const Word* state) {
  StateId root = StateSet::full;
  std::vector<Word> sorted(state, state + machine_.words());
  machine_.sort_twins(sorted.data());
  within_budget([&] { root = add(sorted.data(), states_.expect(sorted.data())); });
  if (root == StateSet::full) {
    budget_.search_is_full();
    stopped_ = true;
  }
  return root;
}

void Graph::extend(std::size_t states) {
  if (!can_grow()) return;
  within_budget([&] { explore(states); });
  if (!can_grow()) states_.seal();
}

void Graph::explore(std::size_t states) {
  Batch batch(machine_.words());
  const std::size_t counted = states_.size();
  const std::uint32_t known_win = first_with_[win_mark];
  while (explored_ < states_.size() && states_.size() < states && first_with_[win_mark] == known_win) {
    if (explored_ == layer_end_) {
      layers_.push_back(explored_);
      layer_end_ = states_.size();
    }
    std::size_t effort = 0;
    batch.states = batch.size = 0;
    while (explored_ + batch.states < layer_end_ && batch.states < Batch::most_states &&
           effort < Batch::most_effort && !stopped_) {
      effort += try_moves(explored_ + batch.states++, batch);
    }
    if (!file_moves(batch) || !budget_.work(effort, states_.size() - counted)) stopped_ = true;
    if (stopped_) return;
  }
}

std::size_t Graph::try_moves(StateId from, Batch& batch) {
  const std::size_t words = machine_.words();
  const Word* state = states_[from];
  const Spot spot = machine_.spot_in(state);
  reached_.add(spot);
  std::uint32_t* targets = targets_[from];
  const unsigned plain = machine_.plain_steps(state, spot);
  const bool ticks = machine_.tables().waiting_matters;
  const unsigned undoable = !ticks && (plain & Machine::stands_alone) != 0 ? plain : 0;
  std::size_t effort = words;
  // Bits, not branches: which moves are open is anyone's guess, and a wrong guess costs a processor
  // more than the move does.
  unsigned open = machine_.tables().worth_trying[spot];
  for (std::size_t step = 0; step < wait_move; ++step)
    open &= ~(unsigned{targets[step] != to_nowhere} << step);
  for (; open != 0; open &= open - 1) {
    const auto move = static_cast<std::size_t>(std::countr_zero(open));
    Word* next = &batch.words[batch.size * words];
    copy_state(state, next, words);
    const bool is_plain = (plain >> move & 1U) != 0;
    if (is_plain) machine_.step_plainly(next, spot, move);
    if (!is_plain || ticks) {
      const Ending ending = machine_.play_turn(next, is_plain ? wait_move : move);
      effort += machine_.effort();
      if (!machine_.marks().empty()) targets[move] |= note_marks(Edge::of(from, move));
      if (ending != Ending::goes_on) {
        targets[move] = (targets[move] & marked_bit) | (ending == Ending::won ? to_win : to_loss);
        reached_.add(machine_.spot_in(next));
        stopped_ = ending == Ending::event_loop;
        if (stopped_) break;
        continue;
      }
      machine_.sort_twins(next);
      if (same_state(state, next, words)) continue;
    }
    const unsigned back = machine_.tables().plain_steps[machine_.spot_in(next)] >> opposite_of(move);
    const bool can_be_undone = (undoable >> move & back & 1U) != 0;
    batch.turns[batch.size++] = {next, states_.expect(next), Edge::of(from, move), can_be_undone};
  }
  return effort;
}

std::uint32_t Graph::note_marks(std::uint32_t edge) {
  scratch_.clear();
  for (const Mark mark : machine_.marks()) {
    if (first_with_[mark] == Edge::none) first_with_[mark] = edge;
    if (tracked_[mark]) scratch_.push_back(mark);
  }
  if (scratch_.empty()) return 0;
  const auto [entry, is_new] = list_numbers_.try_emplace(scratch_, lists_.size());
  if (is_new) lists_.push_back(&entry->first);
  marked_.push_back({edge, entry->second});
  return marked_bit;
}

bool Graph::file_moves(const Batch& batch) {
  for (const Batch::Turn& turn : std::span(batch.turns).first(batch.size)) {
    const StateId target = add(turn.state, turn.hash);
    if (target == StateSet::full) {
      budget_.search_is_full();
      return false;
    }
    std::uint32_t& slot = targets_[Edge::from(turn.edge)][Edge::move(turn.edge)];
    slot = (slot & marked_bit) | target;
    // The step back needs no look into the index, which halves those for open floor.
    if (turn.can_be_undone) targets_[target][opposite_of(Edge::move(turn.edge))] = Edge::from(turn.edge);
  }
  explored_ += batch.states;
  return true;
}

std::span<const Mark> Graph::marks_of(std::uint32_t edge) const {
  return *lists_[std::ranges::lower_bound(marked_, edge, {}, &MarkedEdge::edge)->list];
}

/// No state stores where it came from: some move in the layer before it leads to it.
std::string Graph::play_through(std::uint32_t edge) const {
  std::string moves(1, turn_letters[Edge::move(edge)]);
  StateId state = Edge::from(edge);
  for (auto layer = std::ranges::upper_bound(layers_, state) - 1; layer != layers_.begin();) {
    edge = Edge::of(*--layer, 0);
    while (Edge::move(edge) >= move_count || target(Edge::from(edge), Edge::move(edge)) != state) ++edge;
    moves += turn_letters[Edge::move(edge)];
    state = Edge::from(edge);
  }
  std::ranges::reverse(moves);
  return moves;
}

}  // namespace waydown::proof
