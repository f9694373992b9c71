#include "core/proof/decider.hpp"

#include <algorithm>
#include <new>
#include <utility>

#include "core/proof/search/hunt.hpp"

namespace waydown::proof {
namespace {

/// Whether an object ever fires often hangs on much that no win does, so it is asked apart.
bool is_about_firing(const Question& question) {
  return !question.wants_moves && question.avoid.empty() && question.goal.front() > loop_mark &&
         deed_of(question.goal.front()) == Deed::fired;
}

Marks marks_of(const Questions& questions, bool firings) {
  Marks marks;
  for (const Question& question : questions) {
    if (is_about_firing(question) != firings) continue;
    marks.insert(marks.end(), question.goal.begin(), question.goal.end());
    marks.insert(marks.end(), question.avoid.begin(), question.avoid.end());
  }
  return marks;
}

Slice slice_for_play(const Dependencies& dependencies, const Questions& questions, bool reduce) {
  Marks play = marks_of(questions, false);
  const Marks firings = marks_of(questions, true);
  if (reduce) return dependencies.slice_for(play, firings);
  play.insert(play.end(), firings.begin(), firings.end());
  return dependencies.whole_level(play);
}

/// False if it had to give up.
template <class Work>
bool attempt(const Work& work) {
  try {
    work();
    return true;
  } catch (const GaveUp&) {
    return false;
  } catch (const std::bad_alloc&) {
    return false;
  }
}

}  // namespace

Decider::Decider(const Model& model, Wanderers wanderers, Questions questions, const Options& options,
                 Budget& budget)
    : model_(model),
      wanderers_(wanderers),
      questions_(std::move(questions)),
      options_(options),
      budget_(budget),
      dependencies_(model, wanderers),
      machine_(slice_for_play(dependencies_, questions_, options.reduce)),
      search_(machine_, questions_, budget) {
  has_wanderers_ = std::ranges::any_of(model.instances(), [&](const Instance& instance) {
    return wanders(instance) && machine_.slice().keeps(model.position_of(instance));
  });
}

bool Decider::is_undecided(const Question& question) const {
  return question.is_open() &&
         (question.kind == Question::Kind::reach || !questions_[question.premise].is_no());
}

bool Decider::has_open_questions() const {
  return std::ranges::any_of(questions_, [this](const Question& question) { return is_undecided(question); });
}

bool Decider::must_go_on() const {
  return !questions_[loop].is_yes() && !budget_.cancelled() &&
         (has_open_questions() || (!options_.has_goal && !reached_));
}

std::size_t Decider::small_search() const { return 4000 + std::size_t{model_.board.size()} * 2; }

std::size_t Decider::states() const {
  constexpr double most_exact = 9e15;
  return std::max(budget_.states(), static_cast<std::size_t>(std::min(diagram_states_, most_exact)));
}

void Decider::decide() {
  answer_from_start();
  const std::size_t most = budget_.most_states();
  const bool may_search = options_.method != Method::diagram;
  if (options_.reduce && options_.method != Method::search) {
    // Things to push are dear in a diagram, so a search that might end soon gets longer.
    const bool pushes = !machine_.tables().unlisted.empty();
    if (may_search) search(small_search() + (pushes ? 100'000 : 0));
    // Where every step changes the state, or the level is one crowded room, a diagram has little to share.
    constexpr Spot one_room = 200;
    const bool is_dense =
        machine_.tables().waiting_matters || (machine_.has_twins() && model_.board.size() < one_room);
    if (may_search && is_dense) search(std::max(small_search(), most / (has_wanderers_ ? 40 : 8)));
    if (may_search && search_.graph().complete()) hunt_firings(small_search() * 4, false);
    if (has_wanderers_) {
      bound_wanderers();
      carry_over_from_calm();
    } else {
      use_diagram(true);
      if (!diagram_) use_diagram(false);
    }
  }
  if (!may_search) return;
  search(most + 1);
  if (options_.method == Method::search) hunt_firings(small_search(), false);
  hunt_firings(most, true);
}

void Decider::answer_from_start() {
  const Marks all = marks_of(questions_, true);
  const bool shows_all =
      std::ranges::all_of(all, [this](Mark mark) { return machine_.slice().marks[mark] != 0; });
  Marks marks = machine_.start_marks();
  if (!shows_all) {
    const Machine firings(dependencies_.slice_for(all));
    marks.insert(marks.end(), firings.start_marks().begin(), firings.start_marks().end());
  }
  sort_unique(marks);
  const Ending ending = machine_.start_ending();
  for (Question& question : questions_) {
    if (!question.is_open()) continue;
    const bool avoided = !has_any(question.avoid, marks);
    if (question.kind == Question::Kind::reach && avoided && has_any(question.goal, marks)) {
      question.show("", true);
    } else if (ending != Ending::event_loop && (ending != Ending::goes_on || !avoided)) {
      question.answer = Question::Answer::no;
    }
  }
  if (ending == Ending::goes_on || ending == Ending::event_loop) return;
  reached_.emplace(model_.board).add(machine_.spot_in(machine_.start().data()));
}

void Decider::search(std::size_t states) {
  if (machine_.start_ending() != Ending::goes_on || (reached_ && !must_go_on())) return;
  search_.run(states, false);
  if (!reached_ && !questions_[loop].is_yes())
    search_.fill(options_.has_goal ? std::min(states, small_search()) : states);
  if (search_.graph().complete()) reached_ = search_.graph().reached();
  if (search_.no_return()) no_return_ = *search_.no_return();
}

void Decider::hunt_firings(std::size_t states, bool one_by_one) {
  std::vector<Question*> open;
  for (Question& question : questions_) {
    if (question.is_open() && is_about_firing(question) && !machine_.slice().shows(question))
      open.push_back(&question);
  }
  for (std::size_t next = 0;
       next < open.size() && budget_.stop() == Stop::none && !questions_[loop].is_yes();) {
    const std::size_t count = one_by_one ? 1 : open.size();
    const std::vector<Question*> some(open.begin() + next, open.begin() + next + count);
    next += count;
    Marks marks;
    for (const Question* question : some) marks.push_back(question->goal.front());
    Machine machine(dependencies_.slice_for(marks));
    if (!budget_.work(model_.instances().size() + model_.board.size())) return;
    hunted_bits_ = hunt(machine, some, states, budget_);
    hunted_slice_ = machine.slice();
  }
}

std::unique_ptr<DiagramProof> Decider::make_diagram(const Dependencies& dependencies, bool with_firings) {
  Indexes asked;
  Marks marks = marks_of(questions_, false);
  for (std::uint32_t index = 0; index < questions_.size(); ++index) {
    const Question& question = questions_[index];
    if (!is_undecided(question) || (!with_firings && !machine_.slice().shows(question))) continue;
    asked.push_back(index);
    if (is_about_firing(question)) marks.push_back(question.goal.front());
  }
  // A unit costs a few times what a state of the search does, so a large budget gives it a smaller share.
  constexpr std::size_t small_budget = 1'000'000;
  const std::size_t most = budget_.most_states();
  std::size_t units = most <= small_budget ? most : small_budget + (most - small_budget) / 2;
  // A clock leaves no two tiles to merge, so the search deserves most of the time.
  if (machine_.tables().waiting_matters && !has_wanderers_) units = std::min(units, small_budget / 2);
  std::unique_ptr<DiagramProof> diagram;
  attempt([&] {
    diagram =
        std::make_unique<DiagramProof>(dependencies.slice_for(marks), questions_, asked, budget_, units);
  });
  return diagram;
}

void Decider::use_diagram(bool with_firings) {
  const auto is_apart = [this](const Question& q) { return q.is_open() && !machine_.slice().shows(q); };
  if (!must_go_on() ||
      (!with_firings && (search_.graph().complete() || std::ranges::none_of(questions_, is_apart))))
    return;
  diagram_ = make_diagram(dependencies_, with_firings);
  if (!diagram_) return;
  diagram_states_ = diagram_->states();
  attempt([&] {
    answer_by_diagram(loop);
    if (questions_[loop].is_yes() || questions_[loop].is_open()) return;
    if (!reached_) reached_ = diagram_->reached();
    for (const auto kind : {Question::Kind::reach, Question::Kind::stuck}) {
      for (std::uint32_t index = 0; index < questions_.size(); ++index) {
        if (questions_[index].kind == kind && (with_firings || !is_apart(questions_[index])))
          answer_by_diagram(index);
      }
    }
    if (diagram_knows_stuck_ && questions_[softlock].is_yes()) no_return_ = diagram_->no_return(softlock);
  });
}

void Decider::answer_by_diagram(std::uint32_t index) {
  Question& question = questions_[index];
  if (!is_undecided(question)) return;
  const bool is_yes =
      question.kind == Question::Kind::reach ? diagram_->can_reach(index) : diagram_->can_get_stuck(index);
  diagram_knows_stuck_ = diagram_knows_stuck_ || index == softlock;
  if (!is_yes || !question.wants_moves) {
    question.answer = is_yes ? Question::Answer::yes : Question::Answer::no;
  } else if (std::optional<std::string> moves = diagram_->play_for(index)) {
    question.show(*moves, false);
    if (question.kind == Question::Kind::reach && question.goal.front() == win_mark) reuse_win(*moves);
  }
}

/// A win that does nothing needless skips most of what can be skipped.
void Decider::reuse_win(const std::string& moves) {
  Marks seen;
  std::vector<Word> state = machine_.start();
  for (const char letter : moves) {
    machine_.turn(state.data(), turn_letters.find(letter));
    seen.insert(seen.end(), machine_.marks().begin(), machine_.marks().end());
  }
  sort_unique(seen);
  for (Question& question : questions_) {
    if (question.kind != Question::Kind::reach || question.goal.front() != win_mark || question.shortest)
      continue;
    if (!question.is_no() && !has_any(question.avoid, seen)) question.show(moves, false);
  }
}

std::optional<std::string> Decider::play_for(std::uint32_t index) {
  Question& question = questions_[index];
  if (question.moves || !question.is_yes()) return question.moves;
  const Mark mark = question.goal.front();
  if (machine_.slice().shows(question) && search_.graph().first_with(mark) != Edge::none) {
    return search_.graph().play_through(search_.graph().first_with(mark));
  }
  std::optional<std::string> moves;
  if (diagram_)
    attempt([&] { moves = diagram_->can_reach(index) ? diagram_->play_for(index) : std::nullopt; });
  return moves;
}

void Decider::bound_wanderers() {
  if (!must_go_on() || model_.may_loop) return;
  diagram_ = make_diagram(Dependencies(model_, Wanderers::anywhere), true);
  if (!diagram_) return;
  attempt([&] {
    for (std::uint32_t index = 0; index < questions_.size(); ++index) {
      Question& question = questions_[index];
      if (question.is_open() && question.kind == Question::Kind::reach && !diagram_->can_reach(index))
        question.answer = Question::Answer::no;
    }
    if (!reached_) reached_ = diagram_->reached();
  });
}

void Decider::carry_over_from_calm() {
  if (!must_go_on()) return;
  Questions fresh = questions_;
  for (Question& question : fresh) {
    if (question.was_asked) question.answer = Question::Answer::open;
    question.moves.reset();
    question.shortest = false;
  }
  calm_ = std::make_unique<Decider>(model_, Wanderers::calm, std::move(fresh), options_,
                                    calm_budget_.emplace(options_));
  calm_->decide();
  if (calm_budget_->cancelled()) return budget_.cancel(calm_budget_->stop());

  Marks marks = marks_of(questions_, false);
  const Marks firings = marks_of(questions_, true);
  marks.insert(marks.end(), firings.begin(), firings.end());
  Machine real(dependencies_.slice_for(marks));
  Machine calm(calm_->dependencies_.slice_for(marks));
  for (std::uint32_t index = 0; index < questions_.size() && !budget_.cancelled(); ++index) {
    Question& question = questions_[index];
    const bool is_reach = question.kind == Question::Kind::reach;
    if (!is_undecided(question) || (!is_reach && !diagram_)) continue;
    std::optional<std::string> moves = calm_->play_for(index);
    if (moves) moves = carry_over(calm, real, question, *moves, budget_);
    if (!moves) continue;
    note_firings(real, *moves);
    // It is stuck for certain if it would be with the wanderers just where the player wants them.
    const auto is_stuck = [&] {
      return attempt([&] { diagram_->prepare(index, machine_.slice()); }) &&
             diagram_->is_stuck(index, machine_.slice(), machine_.state_after(*moves).data());
    };
    if (is_reach || is_stuck()) question.show(*moves, false);
  }
}

void Decider::note_firings(Machine& machine, std::string_view moves) {
  std::vector<bool> seen(machine.mark_count());
  std::vector<Word> state = machine.start();
  for (const char letter : moves) {
    machine.turn(state.data(), turn_letters.find(letter));
    for (const Mark mark : machine.marks()) seen[mark] = true;
  }
  for (Question& question : questions_) {
    if (question.is_open() && !question.wants_moves && question.avoid.empty() && seen[question.goal.front()])
      question.answer = Question::Answer::yes;
  }
}

void Decider::shorten(std::size_t most_states) {
  if (machine_.start_ending() != Ending::goes_on) return;
  const auto prepare = [&] {
    for (std::uint32_t index = 0; index < questions_.size(); ++index) {
      const Question& question = questions_[index];
      if (question.kind == Question::Kind::stuck && question.could_be_shorter())
        diagram_->prepare(index, machine_.slice());
    }
  };
  if (diagram_ && !has_wanderers_ && attempt(prepare)) {
    search_.use([this](const Question& question, const Word* state) {
      return diagram_->is_stuck(&question - questions_.data(), machine_.slice(), state);
    });
  }
  search_.run(most_states, true);
  if (search_.graph().complete()) reached_ = search_.graph().reached();
  if (search_.no_return()) no_return_ = *search_.no_return();
}

std::optional<SpotSet> Decider::spots_open_when_stuck() {
  const std::string& moves = *questions_[softlock].moves;
  if (search_.graph().complete()) return search_.spots_open_after(moves);
  std::optional<SpotSet> spots;
  if (diagram_)
    attempt([&] { spots = diagram_->spots_open_from(machine_.slice(), machine_.state_after(moves).data()); });
  return spots;
}

std::optional<bool> Decider::is_hopeful_after(std::string_view moves, const Word* state) {
  if (questions_[win].is_open()) return std::nullopt;
  if (questions_[win].is_no() || questions_[softlock].is_no()) return questions_[win].is_yes();
  if (const std::optional<bool> known = search_.is_hopeful_after(moves)) return known;
  if (!diagram_knows_stuck_ || !attempt([&] { diagram_->prepare(softlock, machine_.slice()); }))
    return std::nullopt;
  return !diagram_->is_stuck(softlock, machine_.slice(), state);
}

std::pair<const Slice*, std::vector<Word>> Decider::growth() const {
  if (hunted_slice_ && search_.graph().complete()) return {&*hunted_slice_, hunted_bits_};
  return {&machine_.slice(), search_.graph().states().changed_bits()};
}

}  // namespace waydown::proof
