#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "core/proof/search/graph.hpp"

namespace waydown::proof {

/// Whether a state is one that a `stuck` question asks for, given that the play to it avoided the goal.
using StuckTest = std::function<bool(const Question&, const Word* state)>;

/// The breadth-first method. It answers the questions that its machine's slice shows, with shortest plays.
class Search {
 public:
  Search(Machine& machine, Questions& questions, Budget& budget);

  /// Goes on until it has about this many states, or has all that it can give: the answers and, if `shorten`,
  /// their shortest plays.
  void run(std::size_t states, bool shorten);
  /// Goes on until it has about this many states, or all, whatever is asked.
  void fill(std::size_t states);
  /// Lets it find a nearest stuck state before it has the whole graph.
  void use(StuckTest test) { is_stuck_ = std::move(test); }

  const Graph& graph() const { return graph_; }
  /// Once the softlock question is answered here: the moves, from spots, that give up the last chance to win.
  const std::optional<Indexes>& no_return() const { return no_return_; }
  /// Likewise: whether a win is still open after these moves, which leave the level going on.
  std::optional<bool> is_hopeful_after(std::string_view moves) const;

  /// For a complete graph: where the player can get to after these moves.
  SpotSet spots_open_after(std::string_view moves) const;

 private:
  StateId state_after(std::string_view moves) const;
  bool has_work(const Question& question, bool shorten) const;
  void answer(bool shorten);
  void answer_directly(Question& question) const;
  void answer_stuck(Question& question);
  std::optional<std::vector<std::uint8_t>> hopeful_states(const Marks& goal);
  void list_no_return();

  Machine& machine_;
  Questions& questions_;
  Budget& budget_;
  Marks tracked_;
  Graph graph_;
  std::size_t answered_at_ = SIZE_MAX;
  bool shortened_ = false;
  StuckTest is_stuck_;
  /// Play on from each state with no more hurt, in which being stuck is judged.
  std::optional<Graph> unhurt_;
  Indexes unhurt_roots_;
  std::vector<std::uint8_t> can_win_;
  std::optional<Indexes> no_return_;
};

}  // namespace waydown::proof
