#include "core/proof/commands/translation.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
#include <unordered_map>
#include <utility>

namespace waydown::proof {
namespace {

class Translator {
 public:
  Translator(Translation& made, const Machine& machine, const Outcomes& outcomes, const Questions& questions)
      : made_(made), commands_(made.commands), machine_(machine), outcomes_(outcomes), questions_(questions) {
    for (const Domain& domain : outcomes.domains)
      commands_.sizes.push_back(std::max<std::size_t>(domain.numbers.size(), 1));
    flag_is_clear_ = commands_.relations.add({{0, 0}});
    flag_gets_set_ = commands_.relations.add({{0, 1}, {1, 1}});
  }

  void run(const Indexes& asked, Allowance& allowance) {
    for (const std::uint32_t question : asked) add_question(question);
    find_heralds();
    join_plain_floor();
    for (Spot spot = 0; spot < machine_.board().size(); ++spot) {
      for (std::size_t move = 0; move < move_count && commands_.region_of[spot] != no_region; ++move) {
        if (outcomes_.is_plain(machine_.tables(), spot, move)) {
          const Region to = commands_.region_of[machine_.board().next(spot, move)];
          if (to != commands_.region_of[spot])
            commands_.list.push_back({commands_.region_of[spot], to, {}, {Edge::of(spot, move)}});
        } else if (const auto found = outcomes_.by_move.find(Edge::of(spot, move));
                   found != outcomes_.by_move.end()) {
          allowance.spend(found->second.size());
          for (const Outcome& outcome : found->second) add_outcome(found->first, outcome);
        }
      }
    }
  }

 private:
  void add_question(std::uint32_t index) {
    const Question& question = questions_[index];
    for (const Mark mark : question.goal) seekers_[mark].push_back(index);
    if (question.avoid.empty()) return;
    const auto [flag, is_new] = made_.flags.try_emplace(question.avoid, commands_.sizes.size());
    if (question.kind == Question::Kind::stuck) commands_.pinned.push_back(flag->second);
    if (!is_new) return;
    commands_.sizes.push_back(2);
    for (const Mark mark : question.avoid) flags_by_mark_[mark].push_back(flag->second);
  }

  /// A variable's heralds are the marks that come with every change of it.
  void find_heralds() {
    heralds_.resize(outcomes_.domains.size());
    for (const auto& [move, outcomes] : outcomes_.by_move) {
      for (const Outcome& outcome : outcomes) {
        for (const Access& access : outcome.accesses) {
          if (access.written == Domain::absent || access.written == access.read) continue;
          std::optional<Marks>& heralds = heralds_[access.variable];
          if (!heralds) heralds = outcome.marks;
          std::erase_if(*heralds,
                        [&](Mark mark) { return !std::ranges::binary_search(outcome.marks, mark); });
        }
      }
    }
  }

  void join_plain_floor() {
    const Board& board = machine_.board();
    commands_.region_of.assign(board.size(), no_region);
    for (const Spot first : outcomes_.spots) {
      if (commands_.region_of[first] != no_region) continue;
      commands_.region_of[first] = commands_.regions++;
      for (Indexes waiting = {first}; !waiting.empty();) {
        const Spot from = waiting.back();
        waiting.pop_back();
        for (std::size_t step = 0; step < wait_move; ++step) {
          const Spot to = board.next(from, step);
          if (!outcomes_.is_plain(machine_.tables(), from, step) || commands_.region_of[to] != no_region ||
              !outcomes_.is_plain(machine_.tables(), to, opposite_of(step))) {
            continue;
          }
          commands_.region_of[to] = commands_.region_of[first];
          waiting.push_back(to);
        }
      }
    }
  }

  std::uint32_t relation_of(const Access& access, Value written) {
    std::vector<Transition> transitions;
    const auto add = [&](Value value) {
      transitions.push_back({value, written == Domain::absent ? value : written});
    };
    if (access.read != Domain::absent) {
      add(access.read);
    } else {
      for (Value value = 0; value < commands_.sizes[access.variable]; ++value) {
        if (std::ranges::count(access.ruled_out, value) == 0) add(value);
      }
    }
    return commands_.relations.add(std::move(transitions));
  }

  void add_outcome(std::uint32_t move, const Outcome& outcome) {
    const Region from = commands_.region_of[Edge::from(move)];
    Clauses guard;
    Clauses effect;
    for (const Access& access : outcome.accesses) {
      if (commands_.sizes[access.variable] == 1) continue;
      const Clause asks{access.variable, relation_of(access, Domain::absent)};
      if (commands_.guards(asks)) guard.push_back(asks);
      effect.push_back(access.written == Domain::absent
                           ? asks
                           : Clause{access.variable, relation_of(access, access.written)});
    }
    Indexes seekers;
    for (const Mark mark : outcome.marks) {
      for (const std::uint32_t flag : flags_by_mark_[mark]) effect.push_back({flag, flag_gets_set_});
      seekers.insert(seekers.end(), seekers_[mark].begin(), seekers_[mark].end());
    }
    sort_unique(effect);
    sort_unique(seekers);
    for (const std::uint32_t question : seekers) add_probe(question, from, guard, outcome.marks);
    const bool goes_on = outcome.ending == Ending::goes_on;
    if (goes_on) commands_.list.push_back({from, commands_.region_of[outcome.to], std::move(effect), {move}});
    if (outcome.to != Edge::from(move))
      made_.arrivals.push_back({Edge::from(move), outcome.to, goes_on, std::move(guard)});
  }

  void add_probe(std::uint32_t index, Region from, Clauses guard, const Marks& marks) {
    const Question& question = questions_[index];
    const bool is_reach = question.kind == Question::Kind::reach;
    if (is_reach && !question.is_met_by(marks)) return;
    // A variable that has changed shows that the goal has been had before, so the probe need not ask.
    std::erase_if(guard, [&](Clause clause) {
      const std::optional<Marks>& heralds = heralds_[clause.variable];
      return heralds && has_any(*heralds, question.goal) && commands_.relations.allows(clause.relation, 0);
    });
    if (is_reach && !question.avoid.empty())
      guard.push_back({made_.flags.at(question.avoid), flag_is_clear_});
    commands_.list.push_back({from, Command::first_probe + index, std::move(guard)});
  }

  Translation& made_;
  Commands& commands_;
  const Machine& machine_;
  const Outcomes& outcomes_;
  const Questions& questions_;
  std::uint32_t flag_is_clear_;
  std::uint32_t flag_gets_set_;
  std::unordered_map<Mark, Indexes> seekers_;
  std::unordered_map<Mark, Indexes> flags_by_mark_;
  std::vector<std::optional<Marks>> heralds_;  ///< by variable
};

}  // namespace

Translation::Translation(const Machine& machine, const Outcomes& outcomes, const Questions& questions,
                         const Indexes& asked, Allowance& allowance) {
  Translator(*this, machine, outcomes, questions).run(asked, allowance);
}

}  // namespace waydown::proof
