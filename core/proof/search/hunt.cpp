#include "core/proof/search/hunt.hpp"

#include <bit>
#include <map>
#include <queue>
#include <unordered_map>

#include "core/proof/search/state_set.hpp"

namespace waydown::proof {
namespace {

/// The states still to be tried, those with most flags changed first.
class Frontier {
 public:
  explicit Frontier(const Machine& machine) : flags_(machine.words()) {
    for (const Cell& cell : machine.slice().cells) {
      if (cell.mask == 1) flags_[cell.word] |= Word{1} << cell.shift;
    }
  }

  bool empty() const { return queues_.empty(); }
  void add(StateId id, const Word* state) {
    int changed = 0;
    for (std::size_t i = 0; i < flags_.size(); ++i) changed += std::popcount(state[i] & flags_[i]);
    queues_[-changed].push(id);
  }
  StateId take() {
    std::queue<StateId>& best = queues_.begin()->second;
    const StateId id = best.front();
    best.pop();
    if (best.empty()) queues_.erase(queues_.begin());
    return id;
  }

 private:
  std::vector<Word> flags_;
  std::map<int, std::queue<StateId>> queues_;
};

}  // namespace

std::vector<Word> hunt(Machine& machine, const std::vector<Question*>& questions, std::size_t most_states,
                       Budget& budget) {
  std::unordered_multimap<Mark, Question*> wanted;
  for (Question* question : questions) wanted.emplace(question->goal.front(), question);
  const std::size_t words = machine.words();
  StateSet states(words, budget.allow(words * sizeof(Word) + StateSet::index_bytes + sizeof(StateId)));
  Frontier frontier(machine);
  std::vector<Word> next = machine.start();
  bool stopped = false;
  const auto keep = [&] {
    const std::size_t known = states.size();
    const StateId id = states.add(next.data());
    if (id == known) frontier.add(id, next.data());
    if (id == StateSet::full) budget.search_is_full();
    stopped = stopped || id == StateSet::full || known >= most_states;
  };

  keep();
  while (!frontier.empty() && !wanted.empty() && !stopped) {
    const Word* state = states[frontier.take()];
    for (std::size_t move = 0; move < move_count; ++move) {
      if (!machine.is_worth_trying(machine.spot_in(state), move)) continue;
      copy_state(state, next.data(), words);
      const Ending ending = machine.turn(next.data(), move);
      for (const Mark mark : machine.marks()) {
        const auto [first, end] = wanted.equal_range(mark);
        for (auto entry = first; entry != end; ++entry) entry->second->answer = Question::Answer::yes;
        wanted.erase(first, end);
      }
      if (ending == Ending::goes_on) keep();
      if (ending == Ending::event_loop || !budget.work(machine.effort(), states.size())) stopped = true;
    }
  }
  for (const auto& [mark, question] : wanted) {
    if (!stopped) question->answer = Question::Answer::no;
  }
  budget.add_states(states.size());
  return states.changed_bits();
}

}  // namespace waydown::proof
