#include "core/proof/search/lessons.hpp"

#include <algorithm>

namespace waydown::proof {
namespace {

/// No state records who has taught. The plays in which a teacher has not fired are instead the paths of the
/// graph that avoid its firing, so each teacher costs one more walk and not twice the states.
class TruantWalk {
 public:
  TruantWalk(Machine& machine, const Graph& graph, Budget& budget)
      : machine_(machine),
        graph_(graph),
        budget_(budget),
        came_by_(graph.states().size(), Edge::none),
        scratch_(machine.words()) {
    queue_.reserve(graph.states().size());
  }

  void walk(const Wiring::Lesson& lesson, std::vector<Untaught>& found) {
    machine_.begin(scratch_.data());
    if (has_taught(lesson)) return;
    Indexes pupils = lesson.pupils;
    visit(0, 0);
    for (std::size_t next = 0; next < queue_.size() && !pupils.empty(); ++next) {
      const StateId from = queue_[next];
      // Past a state whose moves are unknown, a play that is found need not be the shortest.
      if (from >= graph_.explored() || !budget_.work(move_count)) break;
      for (std::size_t move = 0; move < move_count; ++move) {
        if (graph_.bears_on_lesson(from, move)) {
          replay(from, move, pupils, found);
          if (has_taught(lesson)) continue;
        }
        const std::uint32_t to = graph_.target(from, move);
        if (to < Graph::to_win && came_by_[to] == Edge::none) visit(to, Edge::of(from, move));
      }
    }
    for (const StateId state : queue_) came_by_[state] = Edge::none;
    queue_.clear();
  }

 private:
  bool has_taught(const Wiring::Lesson& lesson) const {
    return std::ranges::count(machine_.taught(), lesson.teacher) > 0;
  }

  void visit(StateId state, std::uint32_t edge) {
    came_by_[state] = edge;
    queue_.push_back(state);
  }

  void replay(StateId from, std::size_t move, Indexes& pupils, std::vector<Untaught>& found) {
    copy_state(graph_.states()[from], scratch_.data(), scratch_.size());
    machine_.turn(scratch_.data(), move_steps[move]);
    budget_.work(machine_.effort());
    for (const std::uint32_t touched : machine_.touched()) {
      const auto pupil = std::ranges::lower_bound(pupils, touched);
      if (pupil == pupils.end() || *pupil != touched) continue;
      pupils.erase(pupil);
      found.push_back({touched, play_to(from) + turn_letters[move]});
    }
  }

  std::string play_to(StateId state) const {
    std::string moves;
    for (; state != 0; state = Edge::from(came_by_[state]))
      moves += turn_letters[Edge::move(came_by_[state])];
    std::ranges::reverse(moves);
    return moves;
  }

  Machine& machine_;
  const Graph& graph_;
  Budget& budget_;
  Indexes came_by_;
  Indexes queue_;
  std::vector<Word> scratch_;
};

}  // namespace

std::vector<Untaught> find_untaught(const Wiring& wiring, Machine& machine, const Graph& graph,
                                    Budget& budget) {
  std::vector<Untaught> found;
  if (wiring.lessons.empty() || graph.explored() == 0) return found;
  TruantWalk walk(machine, graph, budget);
  for (const Wiring::Lesson& lesson : wiring.lessons) {
    if (budget.work(wiring.cast.actors.size())) walk.walk(lesson, found);
  }
  std::ranges::sort(found, {}, &Untaught::pupil);
  return found;
}

}  // namespace waydown::proof
