#include "core/proof/proof.hpp"

#include <fmt/format.h>

#include <new>
#include <utility>

#include "core/base/text.hpp"
#include "core/level/validate.hpp"
#include "core/proof/explain/explain.hpp"
#include "core/proof/search/hunt.hpp"

namespace waydown::proof {
namespace {

std::vector<Tile> path_of(Machine& machine, const std::string& moves) {
  std::vector<Word> state = machine.state_after("");
  std::vector<Tile> path = {machine.player()};
  for (const char letter : moves) {
    machine.turn(state.data(), play::step_of(letter));
    path.push_back(machine.player());
  }
  return path;
}

/// Leaves out the tiles of what always refuses, such as a chest: nobody expects to stand there.
std::vector<Rect> unreached_floor(const Cast& cast, const Board& board, const TileSet& reached) {
  TileSet excused = reached;
  for (const Actor& actor : cast.actors) {
    const ObjectType type = actor.object->type;
    const bool solid = type == ObjectType::chest || (type == ObjectType::monster && !actor.moves);
    if (solid && reached.adjoins(actor.first_area())) excused.add(actor.first_area().corner());
  }
  std::vector<Rect> runs;
  for (int y = 0; y < board.bounds().h; ++y) {
    for (int x = 0; x < board.bounds().w; ++x) {
      if (!board.is_floor({x, y}) || excused.has({x, y})) continue;
      if (!runs.empty() && runs.back().contains(Tile{x - 1, y})) {
        ++runs.back().w;
      } else {
        runs.push_back({x, y});
      }
    }
  }
  return runs;
}

/// One proof: a search of the whole graph of play, then a hunt for each object whose firing is still open.
class Prover {
 public:
  Prover(const Level& level, const Options& options)
      : level_(level), options_(options), wiring_(level), board_(level, wiring_.cast), budget_(options) {}

  Proof run() {
    try {
      search_play();
      if (firings_) search_firings();
    } catch (const std::bad_alloc&) {
      budget_.stop(Stop::out_of_memory);
    }
    if (firings_) report_firings();
    proof_.stop = budget_.stop();
    proof_.states = budget_.states();
    if (!proof_.complete() && proof_.stop != Stop::event_loop) proof_.unknown = why_unknown();
    return std::move(proof_);
  }

 private:
  void search_play() {
    Machine machine(wiring_, board_, options_.reduce ? slice_for_play(wiring_) : whole_level(wiring_));
    Graph graph(machine, budget_);
    const bool exhaustive = budget_.stop() == Stop::none;
    if (!exhaustive) growth_ = explain_growth(machine.slice(), graph.states().changed_bits());
    proof_.solution = graph.shortest_win();
    if (proof_.solution || exhaustive) proof_.winnable = proof_.solution.has_value();
    if (proof_.solution) proof_.path = path_of(machine, *proof_.solution);
    if (graph.shortest_loop()) proof_.findings.push_back(explain_event_loop(level_, *graph.shortest_loop()));
    for (const Untaught& untaught : find_untaught(wiring_, machine, graph, budget_)) {
      proof_.findings.push_back(explain_untaught(wiring_.cast, untaught));
    }
    if (!exhaustive) return;

    reached_ = graph.reached();
    proof_.unreached = unreached_floor(wiring_.cast, board_, *reached_);
    firings_.emplace(wiring_, *reached_);
    firings_->learn(machine, true);
    if (!proof_.solution) return;
    if (std::optional<Softlock> softlock = find_softlock(machine, graph, budget_)) {
      proof_.findings.insert(proof_.findings.begin(), explain_softlock(machine, *softlock));
      proof_.no_return = std::move(softlock->no_return);
    }
  }

  void search_firings() {
    for (const Actor& actor : wiring_.cast.actors) {
      if (!must_fire(actor.object->type) || !firings_->is_open(actor)) continue;
      if (budget_.stop() != Stop::none || !budget_.work(wiring_.cast.actors.size())) return;
      open_question_ =
          fmt::format("whether {} ever fires; every error is ruled out or listed", name_of(actor));
      Machine machine(wiring_, board_, slice_for_firing(wiring_, actor));
      const std::vector<Word> changed = hunt(machine, actor, budget_);
      firings_->learn(machine, !machine.has_fired(actor) && budget_.stop() == Stop::none);
      if (budget_.stop() != Stop::none) growth_ = explain_growth(machine.slice(), changed);
    }
  }

  void report_firings() {
    const Cast& cast = wiring_.cast;
    if (!proof_.solution) {
      proof_.findings.insert(proof_.findings.begin(), explain_unwinnable(level_, cast, *reached_, *firings_));
    }
    for (const Actor& actor : cast.actors) {
      if (must_fire(actor.object->type) && firings_->never_fires(actor)) {
        proof_.findings.push_back(explain_unreachable(cast, actor, *firings_));
      }
    }
  }

  std::string why_unknown() const {
    const char* what = proof_.stop == Stop::cancelled       ? "was cancelled"
                       : proof_.stop == Stop::out_of_memory ? "ran out of memory"
                       : proof_.stop == Stop::out_of_time   ? "ran out of time"
                                                            : "ran out of budget";
    std::string text = fmt::format("The search {} after {}", what, count_of(proof_.states, "state"));
    text += growth_.empty() ? "." : fmt::format(": {}.", growth_);
    if (!open_question_.empty()) return text + fmt::format(" Still open: {}.", open_question_);
    return text + (proof_.solution ? " Still open: whether a player can get stuck." : " No win was found.");
  }

  const Level& level_;
  const Options& options_;
  Wiring wiring_;
  Board board_;
  Budget budget_;
  Proof proof_;
  // Known once the graph of play is complete.
  std::optional<TileSet> reached_;
  std::optional<Firings> firings_;

  std::string growth_;
  std::string open_question_;
};

}  // namespace

Proof prove(const Level& level, const Options& options) {
  try {
    if (!validation_errors(level).empty()) return {.stop = Stop::invalid_level};
    return Prover(level, options).run();
  } catch (const std::bad_alloc&) {
    return {.stop = Stop::out_of_memory, .unknown = "The search ran out of memory."};
  }
}

}  // namespace waydown::proof
