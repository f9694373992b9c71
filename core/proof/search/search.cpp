#include "core/proof/search/search.hpp"

#include <algorithm>

#include "core/proof/search/walks.hpp"

namespace waydown::proof {
namespace {

Marks marks_to_track(const Questions& questions) {
  Marks marks;
  for (const Question& question : questions) {
    if (question.avoid.empty()) continue;
    marks.insert(marks.end(), question.goal.begin(), question.goal.end());
    marks.insert(marks.end(), question.avoid.begin(), question.avoid.end());
  }
  return marks;
}

}  // namespace

Search::Search(Machine& machine, Questions& questions, Budget& budget)
    : machine_(machine),
      questions_(questions),
      budget_(budget),
      tracked_(marks_to_track(questions)),
      graph_(machine, tracked_, budget) {
  graph_.add_root(machine.start().data());
}

bool Search::has_work(const Question& question, bool shorten) const {
  if (!question.is_open() && !(shorten && question.could_be_shorter())) return false;
  if (question.kind == Question::Kind::stuck && questions_[question.premise].is_no()) return false;
  return machine_.slice().shows(question);
}

void Search::run(std::size_t states, bool shorten) {
  constexpr std::size_t least_growth = 4096;
  const auto any_work = [&] {
    return std::ranges::any_of(questions_, [&](const Question& q) { return has_work(q, shorten); });
  };
  const auto needs_whole_graph = [&](const Question& q) {
    return q.kind == Question::Kind::stuck && q.is_open() && has_work(q, shorten);
  };
  while (any_work() && !budget_.cancelled()) {
    const std::size_t size = graph_.states().size();
    if (answered_at_ == graph_.explored() && (shortened_ || !shorten)) {
      if (!graph_.can_grow() || size >= states) return;
      graph_.extend(std::min(states, size * 3 + least_growth + machine_.board().size()));
      if (std::ranges::any_of(questions_, needs_whole_graph)) fill(states);
    }
    answer(shorten);
  }
}

void Search::fill(std::size_t states) {
  while (graph_.can_grow() && graph_.states().size() < states) graph_.extend(states);
}

void Search::answer(bool shorten) {
  answered_at_ = graph_.explored();
  shortened_ = shorten;
  std::vector<Question*> avoiding;
  for (Question& question : questions_) {
    if (question.kind != Question::Kind::reach || !has_work(question, shorten)) continue;
    if (question.avoid.empty()) {
      answer_directly(question);
    } else {
      avoiding.push_back(&question);
    }
  }
  walk_avoiding(graph_, avoiding, budget_);
  for (Question& question : questions_) {
    if (question.kind == Question::Kind::stuck && has_work(question, shorten)) answer_stuck(question);
  }
}

void Search::answer_directly(Question& question) const {
  std::uint32_t edge = Edge::none;
  for (const Mark mark : question.goal) edge = std::min(edge, graph_.first_with(mark));
  if (edge == Edge::none) {
    if (graph_.complete()) question.answer = Question::Answer::no;
  } else if (question.wants_moves) {
    question.show(graph_.play_through(edge), true);
  } else {
    question.answer = Question::Answer::yes;
  }
}

void Search::answer_stuck(Question& question) {
  if (is_stuck_ && question.is_yes() && !machine_.has_twins()) {
    const auto is_stuck = [&](StateId state) { return is_stuck_(question, graph_.states()[state]); };
    if (auto moves = nearest_state(graph_, question.avoid, is_stuck, budget_)) question.show(*moves, true);
    return;
  }
  if (!graph_.complete()) return;
  std::optional<std::vector<std::uint8_t>> hopeful = hopeful_states(question.goal);
  if (!hopeful) return;
  std::optional<std::string> moves;
  if (std::ranges::count(*hopeful, 0) > 0) {
    moves = nearest_state(
        graph_, question.avoid, [&](StateId state) { return (*hopeful)[state] == 0; }, budget_);
  }
  if (budget_.cancelled()) return;
  question.answer = Question::Answer::no;
  if (moves) question.show(*moves, true);
  if (question.goal.front() != win_mark) return;
  can_win_ = std::move(*hopeful);
  no_return_.emplace();
  if (moves) list_no_return();
}

std::optional<std::vector<std::uint8_t>> Search::hopeful_states(const Marks& goal) {
  if (machine_.can_forgive() && !unhurt_) {
    unhurt_.emplace(machine_, tracked_, budget_);
    std::vector<Word> state(machine_.words());
    for (StateId id = 0; id < graph_.states().size() && budget_.work(1); ++id) {
      copy_state(graph_.states()[id], state.data(), state.size());
      machine_.forgive(state.data());
      unhurt_roots_.push_back(unhurt_->add_root(state.data()));
    }
    while (unhurt_->can_grow()) unhurt_->extend(SIZE_MAX);
  }
  if (unhurt_ && !unhurt_->complete()) return std::nullopt;
  std::vector<std::uint8_t> reaches = states_that_reach(unhurt_ ? *unhurt_ : graph_, goal, budget_);
  if (budget_.cancelled()) return std::nullopt;
  if (!unhurt_) return reaches;
  std::vector<std::uint8_t> hopeful;
  for (const StateId root : unhurt_roots_) hopeful.push_back(reaches[root] != 0 ? 1 : 0);
  // Where a rule asks for the health, getting hurt may be the way on.
  if (!machine_.model().compiled.effects.uses(Op::player_health)) return hopeful;
  hopeful = states_that_reach(graph_, goal, budget_, std::move(hopeful));
  return budget_.cancelled() ? std::nullopt : std::optional(std::move(hopeful));
}

void Search::list_no_return() {
  std::vector<bool> listed(Edge::of(machine_.board().size(), 0));
  for (StateId from = 0; from < graph_.explored(); ++from) {
    for (std::size_t move = 0; move < move_count && can_win_[from] != 0; ++move) {
      const std::uint32_t to = graph_.target(from, move);
      if (to >= Graph::to_win || can_win_[to] != 0) continue;
      const std::uint32_t step = Edge::of(machine_.spot_in(graph_.states()[from]), move);
      if (!listed[step]) no_return_->push_back(step);
      listed[step] = true;
    }
  }
}

StateId Search::state_after(std::string_view moves) const {
  StateId state = 0;
  for (const char letter : moves) {
    const std::size_t move = turn_letters.find(letter);
    const bool tried = machine_.is_worth_trying(machine_.spot_in(graph_.states()[state]), move);
    const std::uint32_t to = graph_.target(state, tried ? move : wait_move);
    if (to < Graph::to_win) state = to;
  }
  return state;
}

std::optional<bool> Search::is_hopeful_after(std::string_view moves) const {
  return can_win_.empty() ? std::nullopt : std::optional(can_win_[state_after(moves)] != 0);
}

SpotSet Search::spots_open_after(std::string_view moves) const {
  SpotSet spots(machine_.board());
  std::vector<bool> seen(graph_.explored());
  for (Indexes waiting = {state_after(moves)}; !waiting.empty();) {
    const StateId from = waiting.back();
    waiting.pop_back();
    spots.add(machine_.spot_in(graph_.states()[from]));
    for (std::size_t move = 0; move < move_count; ++move) {
      const std::uint32_t to = graph_.target(from, move);
      if (to >= Graph::to_win || seen[to]) continue;
      seen[to] = true;
      waiting.push_back(to);
    }
  }
  return spots;
}

}  // namespace waydown::proof
