#include "core/proof/search/hunt.hpp"

#include <bit>
#include <map>
#include <queue>

#include "core/proof/search/moves.hpp"
#include "core/proof/search/state_set.hpp"

namespace waydown::proof {
namespace {

/// The states still to try: those with the most one-way flags set first, and among equals the oldest.
class Frontier {
 public:
  explicit Frontier(const Machine& machine) : one_way_(machine.words()) {
    for (const Actor& actor : machine.slice().cast.actors) {
      actor.gone.write(one_way_.data(), 1);
      actor.spent.write(one_way_.data(), 1);
    }
  }

  bool empty() const { return queues_.empty(); }
  void add(StateId id, const Word* state) {
    int progress = 0;
    for (std::size_t i = 0; i < one_way_.size(); ++i) progress += std::popcount(state[i] & one_way_[i]);
    queues_[-progress].push(id);
  }
  StateId take() {
    std::queue<StateId>& best = queues_.begin()->second;
    const StateId id = best.front();
    best.pop();
    if (best.empty()) queues_.erase(queues_.begin());
    return id;
  }

 private:
  std::vector<Word> one_way_;
  std::map<int, std::queue<StateId>> queues_;
};

}  // namespace

std::vector<Word> hunt(Machine& machine, const Actor& quarry, Budget& budget) {
  const std::size_t words = machine.words();
  StateSet states(words, budget.allow(words * sizeof(Word) + StateSet::index_bytes + sizeof(StateId)));
  Frontier frontier(machine);
  std::vector<Word> next(words);
  const auto keep = [&](Ending ending) {
    if (ending != Ending::goes_on || machine.has_fired(quarry)) return;
    const std::size_t known = states.size();
    const StateId id = states.add(next.data());
    if (id == StateSet::full) budget.search_is_full();
    if (id == known) frontier.add(id, next.data());
  };
  const auto goes_on = [&] { return !machine.has_fired(quarry) && budget.stop() == Stop::none; };

  keep(machine.begin(next.data()));
  while (!frontier.empty() && goes_on()) {
    const Word* state = states[frontier.take()];
    const Tile player = machine.player_in(state);
    for (std::size_t move = 0; move < move_count && goes_on(); ++move) {
      if (!is_worth_trying(machine, player, move)) continue;
      copy_state(state, next.data(), words);
      keep(machine.turn(next.data(), move_steps[move]));
      budget.work(machine.effort(), states.size());
    }
  }
  budget.add_states(states.size());
  return states.changed_bits();
}

}  // namespace waydown::proof
