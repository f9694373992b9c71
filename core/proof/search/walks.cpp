#include "core/proof/search/walks.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <numeric>
#include <unordered_map>

namespace waydown::proof {
namespace {

/// Breadth-first over the moves that avoid some marks.
class AvoidingWalk {
 public:
  AvoidingWalk(const Graph& graph, Budget& budget)
      : graph_(graph), budget_(budget), came_by_(graph.states().size(), Edge::none) {}

  /// Calls `visit(state)` until that returns false. False if it was cancelled.
  template <class Visit>
  bool run(const Marks& avoid, const Visit& visit) {
    for (const StateId state : queue_) came_by_[state] = Edge::none;
    queue_ = {0};
    came_by_[0] = 0;
    is_exact_ = true;
    for (std::size_t next = 0; next < queue_.size(); ++next) {
      const StateId from = queue_[next];
      if (!budget_.work(move_count)) return false;
      if (!visit(from)) break;
      if (from >= graph_.explored()) {
        is_exact_ = false;
        continue;
      }
      for (std::size_t move = 0; move < move_count; ++move) {
        const std::uint32_t to = graph_.target(from, move);
        if (to >= Graph::to_win || came_by_[to] != Edge::none || has_any(graph_.marks(from, move), avoid))
          continue;
        came_by_[to] = Edge::of(from, move);
        queue_.push_back(to);
      }
    }
    return true;
  }

  /// False past a state whose moves are unknown: a play that is found then need not be the shortest.
  bool is_exact() const { return is_exact_; }

  std::string play_to(StateId state) const {
    std::string moves;
    for (; state != 0; state = Edge::from(came_by_[state]))
      moves += turn_letters[Edge::move(came_by_[state])];
    std::ranges::reverse(moves);
    return moves;
  }

 private:
  const Graph& graph_;
  Budget& budget_;
  Indexes came_by_;
  Indexes queue_;
  bool is_exact_ = true;
};

/// Questions that avoid the same marks, and so share a walk.
using WalkGroup = std::vector<Question*>;

/// Does the walks of many groups at once, with a bit for each, to tell which are worth a walk of their own.
class JointWalk {
 public:
  JointWalk(const Graph& graph, std::span<const WalkGroup> groups)
      : graph_(graph),
        words_((groups.size() + 63) / 64),
        open_(graph.explored() * words_),
        met_(groups.size()) {
    for (std::uint32_t group = 0; group < groups.size(); ++group) {
      for (const Mark mark : groups[group].front()->avoid) avoiders_[mark].push_back(group);
      for (const Question* question : groups[group]) {
        for (const Mark mark : question->goal) seekers_[mark].emplace_back(group, question);
      }
    }
  }

  /// By group, whether one of its questions is met.
  std::vector<bool> run(Budget& budget) {
    std::fill_n(open_.begin(), words_, ~Word{0});
    std::vector<bool> waits(graph_.explored());
    for (std::deque<StateId> waiting = {0}; !waiting.empty() && budget.work(words_); waiting.pop_front()) {
      const StateId from = waiting.front();
      waits[from] = false;
      for (std::size_t move = 0; move < move_count; ++move) {
        const std::uint32_t to = graph_.target(from, move);
        if (!pass_on(from, graph_.marks(from, move), to) || waits[to]) continue;
        waits[to] = true;
        waiting.push_back(to);
      }
    }
    return met_;
  }

 private:
  /// True if `to` gained a bit.
  bool pass_on(StateId from, std::span<const Mark> marks, std::uint32_t to) {
    if (marks.empty() && to >= graph_.explored()) return false;
    bits_.assign(&open_[from * words_], &open_[from * words_] + words_);
    for (const Mark mark : marks) {
      for (const auto& [group, question] : seekers_[mark]) {
        if ((bits_[group / 64] >> group % 64 & 1) != 0 && question->is_met_by(marks)) met_[group] = true;
      }
    }
    if (to >= graph_.explored()) return false;
    for (const Mark mark : marks) {
      for (const std::uint32_t group : avoiders_[mark]) bits_[group / 64] &= ~(Word{1} << group % 64);
    }
    Word gained = 0;
    Word* known = &open_[to * words_];
    for (std::size_t i = 0; i < words_; ++i) {
      gained |= bits_[i] & ~known[i];
      known[i] |= bits_[i];
    }
    return gained != 0;
  }

  const Graph& graph_;
  std::size_t words_;
  std::vector<Word> open_;  ///< by state: the groups whose walk gets there
  std::vector<Word> bits_;
  std::vector<bool> met_;
  std::unordered_map<Mark, Indexes> avoiders_;
  std::unordered_map<Mark, std::vector<std::pair<std::uint32_t, const Question*>>> seekers_;
};

void walk_for(WalkGroup group, const Graph& graph, AvoidingWalk& walk) {
  const bool finished = walk.run(Marks(group.front()->avoid), [&](StateId from) {
    for (std::size_t move = 0; move < move_count && from < graph.explored(); ++move) {
      const std::span<const Mark> marks = graph.marks(from, move);
      if (marks.empty()) continue;
      std::erase_if(group, [&](Question* question) {
        if (!question->is_met_by(marks)) return false;
        question->show(walk.play_to(from) + turn_letters[move], walk.is_exact());
        return true;
      });
    }
    return !group.empty();
  });
  if (!finished || !walk.is_exact() || graph.first_with(loop_mark) != Edge::none) return;
  for (Question* question : group) question->answer = Question::Answer::no;
}

}  // namespace

void walk_avoiding(const Graph& graph, const std::vector<Question*>& questions, Budget& budget) {
  if (questions.empty() || graph.explored() == 0) return;
  std::map<Marks, WalkGroup> by_avoid;
  for (Question* question : questions) by_avoid[question->avoid].push_back(question);
  std::vector<WalkGroup> groups;
  for (auto& [avoid, group] : by_avoid) groups.push_back(std::move(group));

  constexpr std::size_t few_groups = 32;
  constexpr std::size_t most_joint_words = std::size_t{1} << 18;
  const std::size_t at_once = 64 * std::max<std::size_t>(1, most_joint_words / graph.explored());
  AvoidingWalk walk(graph, budget);
  for (std::size_t first = 0; first < groups.size() && !budget.cancelled(); first += at_once) {
    const auto some = std::span(groups).subspan(first, std::min(at_once, groups.size() - first));
    const std::vector<bool> met =
        some.size() > few_groups ? JointWalk(graph, some).run(budget) : std::vector(some.size(), true);
    for (std::size_t group = 0; group < some.size() && !budget.cancelled(); ++group) {
      if (met[group]) {
        walk_for(some[group], graph, walk);
      } else if (graph.complete()) {
        for (Question* question : some[group]) question->answer = Question::Answer::no;
      }
    }
  }
}

std::optional<std::string> nearest_state(const Graph& graph, const Marks& avoid,
                                         const std::function<bool(StateId)>& wanted, Budget& budget) {
  std::optional<std::string> moves;
  AvoidingWalk walk(graph, budget);
  walk.run(avoid, [&](StateId state) {
    if (wanted(state)) moves = walk.play_to(state);
    return !moves && state < graph.explored();
  });
  return moves;
}

std::vector<std::uint8_t> states_that_reach(const Graph& graph, const Marks& goal, Budget& budget,
                                            std::vector<std::uint8_t> reaches) {
  const auto count = static_cast<StateId>(graph.explored());
  const bool to_win = goal.front() == win_mark;
  reaches.resize(count);
  // Many states have a move to a later one that reaches it. One sweep settles those, and leaves fewer to
  // link.
  for (StateId from = count; from-- > 0 && budget.work(1);) {
    for (std::size_t move = 0; move < move_count && reaches[from] == 0; ++move) {
      const std::uint32_t to = graph.target(from, move);
      const bool meets = to_win ? to == Graph::to_win : has_any(graph.marks(from, move), goal);
      reaches[from] = meets || (to < count && reaches[to] != 0) ? 1 : 0;
    }
  }
  const auto for_each_open_move = [&](const auto& visit) {
    for (StateId from = 0; from < count; ++from) {
      for (std::size_t move = 0; move < move_count && reaches[from] == 0; ++move) {
        if (graph.target(from, move) < count) visit(from, graph.target(from, move));
      }
    }
  };
  Indexes first(count + 1);
  for_each_open_move([&](StateId, StateId to) { ++first[to]; });
  std::partial_sum(first.begin(), first.end(), first.begin());
  Indexes sources(first.back());
  for_each_open_move([&](StateId from, StateId to) { sources[--first[to]] = from; });

  Indexes waiting;
  for (StateId seed = 0; seed < count && budget.work(1); ++seed) {
    if (reaches[seed] == 1) waiting.push_back(seed);
    while (!waiting.empty()) {
      const StateId to = waiting.back();
      waiting.pop_back();
      for (std::uint32_t i = first[to]; i < first[to + 1]; ++i) {
        if (reaches[sources[i]] != 0) continue;
        reaches[sources[i]] = 2;
        waiting.push_back(sources[i]);
      }
    }
  }
  return reaches;
}

}  // namespace waydown::proof
