#include "core/proof/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/base/text.hpp"
#include "core/proof/explain/explain.hpp"

namespace waydown::proof {
namespace {

std::vector<Tile> path_of(Machine& machine, const std::string& moves) {
  std::vector<Word> state = machine.start();
  std::vector<Tile> path = {machine.board().tile_of(machine.spot_in(state.data()))};
  for (const char letter : moves) {
    machine.turn(state.data(), turn_letters.find(letter));
    path.push_back(machine.board().tile_of(machine.spot_in(state.data())));
  }
  return path;
}

/// Leaves out the tiles of what always refuses or sends the player on: nobody expects to stand there.
std::vector<Rect> unreached_floor(const Model& model, const SpotSet& reached) {
  SpotSet excused = reached;
  for (const Instance& instance : model.instances()) {
    const Program& refuses = instance.on(Hook::refuses);
    const bool solid = (refuses && refuses.body.is_number() && !instance.moves()) ||
                       instance.on(Hook::stepped).effects.sends();
    const Spot spot = model.board.spot_at(instance.home.corner());
    if (solid && spot != no_spot && reached.adjoins(instance.home)) excused.add(spot);
  }
  std::vector<Rect> runs;
  for (Spot spot = 0; spot < model.board.size(); ++spot) {
    if (excused.has(spot)) continue;
    const Tile tile = model.board.tile_of(spot);
    if (!runs.empty() && runs.back().contains(Tile{tile.x - 1, tile.y})) {
      ++runs.back().w;
    } else {
      runs.push_back({tile.x, tile.y});
    }
  }
  return runs;
}

class Reporter {
 public:
  Reporter(const Agenda& agenda, Decider& decider, const Options& options)
      : agenda_(agenda),
        decider_(decider),
        options_(options),
        machine_(decider.machine()),
        model_(machine_.model()),
        questions_(decider.questions()),
        win_(questions_[Decider::win]) {}

  Proof run(Stop stop) {
    proof_.states = decider_.states();
    proof_.mechanics = agenda_.mechanics;
    proof_.shortest = true;
    for (Mechanic& mechanic : proof_.mechanics) {
      mechanic.untaught = false;
      if (mechanic.teachers.empty()) mechanic.always_taught = false;
    }
    for (std::size_t index = 0; index < questions_.size(); ++index) {
      if (decider_.is_undecided(questions_[index])) open_.push_back(agenda_.subjects[index]);
      report(agenda_.subjects[index], questions_[index]);
    }
    report_map();
    report_unused_lessons();
    std::ranges::stable_sort(proof_.findings, std::greater(), &Problem::severity);
    if (questions_[Decider::loop].is_yes()) {
      proof_.stop = Stop::event_loop;
    } else if (!open_.empty()) {
      report_unknown(stop == Stop::none ? Stop::out_of_states : stop);
    } else if (!hanging_.empty()) {
      proof_.stop = Stop::earlier_level;
      proof_.unknown =
          fmt::format("Whether the player knows {} here depends on an earlier level, which is undecided.",
                      some_of(hanging_));
    }
    if (!proof_.complete() && !proof_.solution && proof_.findings.empty()) proof_.shortest = false;
    return std::move(proof_);
  }

 private:
  void add(Problem finding, const Question& question) {
    if (question.is_yes()) finding.moves = question.moves;
    proof_.shortest = proof_.shortest && !question.could_be_shorter();
    proof_.findings.push_back(std::move(finding));
  }

  void report(Subject subject, const Question& question) {
    using enum Subject::Kind;
    const auto object = [&]() -> const Instance& { return model_.instances()[subject.index]; };
    switch (subject.kind) {
      case win: return report_win();
      case loop:
        if (question.is_yes()) add(explain_event_loop(model_.compiled.level, *question.moves), question);
        return;
      case softlock:
        if (!question.is_yes() || !win_.is_yes()) return;
        return add(explain_softlock(machine_, *question.moves, decider_.spots_open_when_stuck()), question);
      case untaught:
        if (question.is_yes()) add(explain_untaught(machine_, object(), *question.moves), question);
        return;
      case untaught_mechanic: return report_untaught(proof_.mechanics[subject.index], question);
      case lesson_skipped: return report_skipping(proof_.mechanics[subject.index], question);
      case skippable: return report_claim(Claim::Kind::required, object(), question);
      case out_of_order: return report_claim(Claim::Kind::after, object(), question);
      case missable: return report_claim(Claim::Kind::obtainable, object(), question);
      case ever_done: return;
      case ever_touched:
        if (!question.is_no()) return;
        if (std::optional<Problem> warning = explain_untouched(object())) add(*warning, question);
        return;
      case ever_fires:
        if (question.is_no()) add(explain_unreachable(model_, object(), decider_.reached()), question);
        return;
    }
  }

  void report_win() {
    if (win_.is_open()) return;
    proof_.winnable = win_.is_yes();
    proof_.solution = win_.moves;
    proof_.shortest = !win_.could_be_shorter();
    if (win_.is_yes()) proof_.path = path_of(machine_, *win_.moves);
    if (win_.is_yes() || !options_.has_goal) return;
    Indexes silent;
    for (std::size_t index = 0; index < questions_.size(); ++index) {
      const Subject subject = agenda_.subjects[index];
      if (subject.kind == Subject::Kind::ever_fires && questions_[index].is_no())
        silent.push_back(subject.index);
    }
    add(explain_unwinnable(model_, decider_.reached(), silent), win_);
  }

  void report_claim(Claim::Kind kind, const Instance& instance, const Question& question) {
    const bool needs_premise = question.kind == Question::Kind::stuck;
    std::optional<bool> holds;
    if (question.is_no() || (needs_premise && questions_[question.premise].is_no())) {
      holds = true;
    } else if (question.is_yes() && (!needs_premise || questions_[question.premise].is_yes())) {
      holds = false;
    }
    const bool was_claimed = kind != Claim::Kind::obtainable || instance.object->obtainable;
    if (was_claimed) proof_.claims.push_back({kind, instance.object->id, holds});
    if (holds != false) return;
    Problem finding = explain_claim(machine_, kind, instance, *question.moves);
    if (!was_claimed) finding.severity = Severity::warning;
    add(std::move(finding), question);
  }

  void report_untaught(Mechanic& mechanic, const Question& question) {
    if (question.is_no()) return;
    mechanic.untaught.reset();
    if (question.is_open()) return;
    if (options_.curriculum.unsure.contains(mechanic.name))
      return hanging_.push_back("'" + mechanic.name + "'");
    mechanic.untaught = true;
    add(explain_untaught_mechanic(machine_, mechanic, question), question);
  }

  void report_skipping(Mechanic& mechanic, const Question& question) const {
    mechanic.skipping_win = question.moves;
    if (question.is_yes() || win_.is_no()) mechanic.always_taught = false;
    if (question.is_no() && win_.is_yes()) mechanic.always_taught = true;
  }

  void report_unused_lessons() {
    for (const Mechanic& mechanic : proof_.mechanics) {
      if (!mechanic.objects.empty() || options_.curriculum.used.contains(mechanic.name)) continue;
      proof_.findings.push_back(explain_unused_lesson(model_, mechanic, options_.curriculum));
    }
  }

  void report_map() {
    if (!decider_.reached() || questions_[Decider::loop].is_yes()) return;
    proof_.unreached = unreached_floor(model_, *decider_.reached());
    for (const Room& room : model_.compiled.level.rooms) {
      if (!decider_.reached()->has_any(room.area)) proof_.unreached_rooms.push_back(room.id);
    }
    if (!win_.is_yes()) return;
    for (const std::uint32_t move : decider_.no_return()) {
      const Tile from = model_.board.tile_of(Edge::from(move));
      proof_.no_return.push_back({from, from + step_of(move_directions[Edge::move(move)])});
    }
  }

  void report_unknown(Stop stop) {
    proof_.stop = stop;
    const auto [slice, changed] = decider_.growth();
    proof_.causes = explain_growth(*slice, changed, proof_.states);
    std::vector<std::string> causes;
    for (const Cause& cause : proof_.causes) causes.push_back(cause.text);
    const char* what = stop == Stop::cancelled       ? "was cancelled"
                       : stop == Stop::out_of_memory ? "ran out of memory"
                       : stop == Stop::out_of_time   ? "ran out of time"
                                                     : "ran out of budget";
    proof_.unknown = fmt::format("The search {} after {}{}{}. ", what, count_of(proof_.states, "state"),
                                 causes.empty() ? "" : ": ", some_of(causes));
    if (win_.is_open()) {
      proof_.unknown += "No win was found.";
      return;
    }
    std::vector<std::string> open;
    for (const Subject subject : open_) open.push_back(question_text(subject));
    proof_.unknown += fmt::format("Still open: {}.", some_of(open));
  }

  std::string question_text(Subject subject) const {
    const auto object = [&] { return name_of(model_.instances()[subject.index]); };
    const auto mechanic = [&] { return proof_.mechanics[subject.index].name; };
    switch (subject.kind) {
      using enum Subject::Kind;
      case win: return "whether it can be won";
      case loop: return "whether a move starts an event loop";
      case softlock: return "whether a player can get stuck";
      case untaught: return fmt::format("whether {} can be touched untaught", object());
      case untaught_mechanic: return fmt::format("whether '{}' can be met untaught", mechanic());
      case lesson_skipped: return fmt::format("whether a win can skip the lesson on '{}'", mechanic());
      case skippable: return fmt::format("whether {} can be skipped", object());
      case out_of_order: return fmt::format("whether {} can come too early", object());
      case missable: return fmt::format("whether {} can be lost for good", object());
      case ever_touched: return fmt::format("whether {} is ever touched", object());
      default: return fmt::format("whether {} ever fires", object());
    }
  }

  const Agenda& agenda_;
  Decider& decider_;
  const Options& options_;
  Machine& machine_;
  const Model& model_;
  const Questions& questions_;
  const Question& win_;
  Proof proof_;
  std::vector<Subject> open_;
  std::vector<std::string> hanging_;  ///< mechanics that an undecided level may have taught
};

}  // namespace

Proof report_of(const Agenda& agenda, Decider& decider, const Options& options, Stop stop) {
  return Reporter(agenda, decider, options).run(stop);
}

}  // namespace waydown::proof
