#include "core/proof/commands/outcomes.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <numeric>
#include <set>
#include <tuple>
#include <utility>

namespace waydown::proof {
namespace {

/// Thrown when a turn sets variables apart that were taken to be in step.
struct OutOfStep {
  VariableId leader;
};

/// A guess at the flags that are always equal, or always opposite: those that only the same topics set. One
/// lever on twenty doors would otherwise fork a million ways.
std::vector<VariableId> guess_leaders(const Slice& slice) {
  const Model& model = *slice.model;
  std::vector<VariableId> leaders(model.variables.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  std::map<std::vector<TopicId>, VariableId> by_topics;
  for (const Instance& instance : model.instances()) {
    for (int slot = 0; slot < std::ssize(instance.variant->variables) && instance.wire_count > 0; ++slot) {
      const VariableId variable = instance.variable(slot);
      if (!slice.keeps(variable) || model.variables[variable].most != 1) continue;
      const auto sets_it = [slot](const Program& program) {
        return (program.effects.writes >> slot & 1U) != 0;
      };
      std::vector<TopicId> topics;
      for (const Wire& wire : model.compiled.wires_of(instance)) {
        if (wire.action >= 0 && sets_it(instance.variant->actions[wire.action])) topics.push_back(wire.topic);
      }
      sort_unique(topics);
      if (topics.empty() || std::ranges::any_of(instance.variant->hooks, sets_it)) continue;
      leaders[variable] = by_topics.try_emplace(topics, variable).first->second;
    }
  }
  return leaders;
}

class Learner {
 public:
  Learner(const Machine& machine, std::vector<VariableId> leaders, Allowance& allowance)
      : machine_(machine),
        model_(machine.model()),
        slice_(machine.slice()),
        allowance_(allowance),
        world_(machine.tables(), {this}),
        trials_(slice_.cells.size()),
        followers_(trials_.size()),
        readers_(trials_.size()),
        is_position_(trials_.size()),
        found_spots_(model_.board.size()),
        waits_(Edge::of(model_.board.size(), 0)) {
    learnt_.leaders = std::move(leaders);
    learnt_.domains.resize(trials_.size());
    learnt_.crowded.resize(model_.board.size());
    for (const Instance* instance : machine.tables().unlisted) {
      if (instance->moves()) note_mover(*instance);
    }
    for (VariableId variable = 0; variable < trials_.size(); ++variable) {
      first_.push_back(slice_.cells[variable].read(machine.start().data()));
      if (slice_.keeps(variable) || is_position_[variable]) value_of(variable, first_[variable]);
      if (learnt_.leaders[variable] != variable) followers_[learnt_.leaders[variable]].push_back(variable);
    }
    if (machine.can_forgive()) value_of(model_.mercy, 1);
  }

  Outcomes run() {
    reach(machine_.spot_in(machine_.start().data()));
    for (; !waiting_.empty(); waiting_.pop_front()) {
      move_ = waiting_.front();
      waits_[move_] = false;
      if (learnt_.is_plain(machine_.tables(), Edge::from(move_), Edge::move(move_))) {
        reach(model_.board.next(Edge::from(move_), Edge::move(move_)));
      } else {
        try_every_fork();
      }
    }
    return std::move(learnt_);
  }

 private:
  struct ForkingStore {
    Learner* learner;

    int get(VariableId variable) const { return learner->get(variable); }
    void set(VariableId variable, int number) const { learner->set(variable, number); }
    bool is(VariableId variable, int number) const { return learner->is(variable, number); }
    bool is_at(const Instance& instance, VariableId position, int tile) const {
      return learner->roams(instance) ? learner->may_be_at(instance, tile) : is(position, tile);
    }
  };
  /// A variable in the turn under way.
  struct Trial {
    Value read = Domain::absent;
    std::optional<int> written;
    std::vector<Value> ruled_out;
    bool listed = false;
  };
  struct Fork {
    std::uint32_t taken = 0;
    std::uint32_t ways = 0;
  };

  bool roams(const Instance& instance) const {
    return slice_.wanderers == Wanderers::anywhere && wanders(instance);
  }

  void note_mover(const Instance& instance) {
    is_position_[model_.position_of(instance)] = true;
    if (!roams(instance)) return;
    // Where it is must matter only to those who run into it.
    const Spot home = model_.board.spot_at(instance.home.corner());
    const auto moves_at_call = [](const Statement& s) {
      return s.hook != Hook::ticked && effects_of(*s.term).moves();
    };
    if (home == no_spot || instance.variant->heavy || instance.variant->is_sensor() ||
        std::ranges::any_of(model_.facts_of(instance).statements, moves_at_call)) {
      throw GaveUp();
    }
    if (islands_.empty()) islands_ = model_.board.islands();
    for (Spot spot = 0; spot < islands_.size(); ++spot) {
      if (islands_[spot] == islands_[home]) learnt_.crowded[spot] = true;
    }
    const Program& obstacle = instance.on(Hook::obstacle);
    const bool keeps_apart = obstacle && obstacle.body.is_number() &&
                             !instance.variant->effects.uses(Op::shove) &&
                             instance.variable(hidden_variable) == no_variable;
    if (keeps_apart && homes_.insert(home).second) keep_apart_.insert(instance.index);
  }

  /// Two that are always obstacles never share a tile, which saves most forks.
  bool may_be_at(const Instance& instance, int tile) {
    const Spot spot = model_.board.spot_at(model_.unpacked(tile));
    if (spot == no_spot || islands_[spot] != islands_[model_.board.spot_at(instance.home.corner())])
      return false;
    const bool keeps_apart = keep_apart_.contains(instance.index);
    for (const auto& [other, there] : met_roamers_) {
      if (there == tile && (other == &instance || (keeps_apart && keep_apart_.contains(other->index))))
        return other == &instance;
    }
    if (choose(2) == 0) return false;
    met_roamers_.emplace_back(&instance, tile);
    return true;
  }

  int forgotten(VariableId variable) const {
    if (slice_.wanderers != Wanderers::anywhere || !is_position_[variable]) return first_[variable];
    for (auto met = met_roamers_.rbegin(); met != met_roamers_.rend(); ++met) {
      if (model_.position_of(*met->first) == variable) return met->second;
    }
    throw GaveUp();
  }

  std::uint32_t choose(std::size_t ways) {
    if (ways == 1) return 0;
    if (next_fork_ == forks_.size()) forks_.push_back({0, static_cast<std::uint32_t>(ways)});
    return forks_[next_fork_++].taken;
  }

  Trial& trial_of(VariableId variable) {
    if (!std::exchange(trials_[variable].listed, true)) accessed_.push_back(variable);
    return trials_[variable];
  }

  /// Adds the move under way to those that must be learnt again when something new turns up.
  void subscribe(Indexes& moves) const {
    if (moves.empty() || moves.back() != move_) moves.push_back(move_);
  }

  /// The value when the turn began.
  Value read(VariableId variable) {
    Trial& trial = trial_of(variable);
    if (trial.read != Domain::absent) return trial.read;
    subscribe(readers_[variable]);
    trial.read = choose(learnt_.domains[variable].numbers.size() - trial.ruled_out.size());
    std::ranges::sort(trial.ruled_out);
    for (const Value value : std::exchange(trial.ruled_out, {})) trial.read += value <= trial.read ? 1 : 0;
    return trial.read;
  }

  int get(VariableId variable) {
    if (!slice_.keeps(variable)) return forgotten(variable);
    if (trials_[variable].written) return *trials_[variable].written;
    const VariableId leader = learnt_.leaders[variable];
    return learnt_.domains[leader].numbers[read(leader)] ^ first_[leader] ^ first_[variable];
  }

  void set(VariableId variable, int number) {
    if (slice_.keeps(variable)) trial_of(variable).written = number;
  }

  /// It forks two ways at most, and not at all for a value that was never seen.
  bool is(VariableId variable, int number) {
    const Trial& trial = trials_[variable];
    if (!slice_.keeps(variable) || trial.written || trial.read != Domain::absent)
      return get(variable) == number;
    const Domain& domain = learnt_.domains[variable];
    const Value value = domain.find(number);
    if (value == Domain::absent) subscribe(askers_[{variable, number}]);
    if (value == Domain::absent || std::ranges::count(trial.ruled_out, value) > 0) return false;
    if (trial.ruled_out.size() + 1 == domain.numbers.size()) return get(variable) == number;
    if (choose(2) == 0) {
      trial_of(variable).ruled_out.push_back(value);
      return false;
    }
    trial_of(variable).read = value;
    trials_[variable].ruled_out.clear();
    return true;
  }

  /// Leaves only the leaders among the variables that were accessed, if the others kept in step with them.
  void fold_followers() {
    for (std::size_t i = 0; i < accessed_.size(); ++i) trial_of(learnt_.leaders[accessed_[i]]);
    for (const VariableId leader : Indexes(accessed_)) {
      const auto written = [this](VariableId variable) { return trials_[variable].written.has_value(); };
      if (!written(leader) && std::ranges::none_of(followers_[leader], written)) continue;
      for (const VariableId follower : followers_[leader]) {
        if ((get(follower) ^ first_[follower]) != (get(leader) ^ first_[leader])) throw OutOfStep{leader};
      }
    }
  }

  void try_every_fork() {
    std::vector<Outcome> outcomes;
    // New values wait until the end, so that a fork has as many ways in each run.
    std::vector<std::tuple<std::size_t, std::size_t, int>> written;
    do {
      next_fork_ = 0;
      Outcome outcome{.ending = world_.turn(Edge::from(move_), Edge::move(move_))};
      outcome.to = world_.spot();
      outcome.marks = world_.marks();
      sort_unique(outcome.marks);
      fold_followers();
      allowance_.spend(1 + (world_.effort() + accessed_.size()) / 4);
      std::ranges::sort(accessed_);
      const std::size_t writes = written.size();
      for (const VariableId variable : accessed_) {
        Trial trial = std::exchange(trials_[variable], {});
        if (learnt_.leaders[variable] != variable) continue;
        if (trial.written && outcome.ending == Ending::goes_on)
          written.emplace_back(outcomes.size(), outcome.accesses.size(), *trial.written);
        outcome.accesses.push_back({variable, trial.read, Domain::absent, std::move(trial.ruled_out)});
      }
      accessed_.clear();
      met_roamers_.clear();
      if (written.size() > writes || !outcome.marks.empty() || outcome.to != Edge::from(move_))
        outcomes.push_back(std::move(outcome));
      while (!forks_.empty() && ++forks_.back().taken == forks_.back().ways) forks_.pop_back();
    } while (!forks_.empty());

    for (const auto& [outcome, index, number] : written) {
      Access& access = outcomes[outcome].accesses[index];
      access.written = value_of(access.variable, number);
    }
    for (const Outcome& outcome : outcomes) {
      if (outcome.ending == Ending::goes_on) reach(outcome.to);
    }
    if (!outcomes.empty()) learnt_.by_move[move_] = std::move(outcomes);
  }

  Value value_of(VariableId variable, int number) {
    Domain& domain = learnt_.domains[variable];
    if (const Value known = domain.find(number); known != Domain::absent) return known;
    const Value value = domain.values.keep(number, 0, domain.numbers.size());
    domain.numbers.push_back(number);
    for (const std::uint32_t move : std::exchange(readers_[variable], {})) learn(move);
    for (const std::uint32_t move : std::exchange(askers_[{variable, number}], {})) learn(move);
    const Spot spot = is_position_[variable] ? model_.board.spot_at(model_.unpacked(number)) : no_spot;
    if (spot != no_spot && !learnt_.crowded[spot]) {
      learnt_.crowded[spot] = true;
      for (std::size_t step = 0; step < wait_move; ++step) {
        const Spot from = model_.board.next(spot, step);
        if (from != no_spot && found_spots_[from]) learn(Edge::of(from, opposite_of(step)));
      }
    }
    return value;
  }

  void reach(Spot spot) {
    if (found_spots_[spot]) return;
    found_spots_[spot] = true;
    learnt_.spots.push_back(spot);
    if (learnt_.spots.size() % 4 == 0) allowance_.spend(1);
    for (std::size_t move = 0; move < move_count; ++move) {
      if (machine_.is_worth_trying(spot, move)) learn(Edge::of(spot, move));
    }
  }

  void learn(std::uint32_t move) {
    if (!waits_[move]) waiting_.push_back(move);
    waits_[move] = true;
  }

  const Machine& machine_;
  const Model& model_;
  const Slice& slice_;
  Allowance& allowance_;
  World<ForkingStore> world_;
  Outcomes learnt_;
  // By variable.
  std::vector<int> first_;
  std::vector<Trial> trials_;
  std::vector<Indexes> followers_;
  std::vector<Indexes> readers_;
  std::vector<bool> is_position_;
  std::map<std::pair<VariableId, int>, Indexes> askers_;

  std::vector<bool> found_spots_;
  std::deque<std::uint32_t> waiting_;
  std::vector<bool> waits_;
  std::uint32_t move_ = 0;
  std::vector<Fork> forks_;
  std::size_t next_fork_ = 0;
  Indexes accessed_;

  Indexes islands_;
  std::set<Spot> homes_;
  std::set<std::uint32_t> keep_apart_;
  std::vector<std::pair<const Instance*, int>> met_roamers_;
};

}  // namespace

Outcomes learn_outcomes(const Machine& machine, Allowance& allowance) {
  for (std::vector<VariableId> leaders = guess_leaders(machine.slice());;) {
    allowance.spend(1 + leaders.size() / 4);
    try {
      return Learner(machine, leaders, allowance).run();
    } catch (const OutOfStep& wrong) {
      for (VariableId variable = 0; variable < leaders.size(); ++variable) {
        if (leaders[variable] == wrong.leader) leaders[variable] = variable;
      }
    }
  }
}

}  // namespace waydown::proof
