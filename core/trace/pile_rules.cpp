#include "core/trace/pile_rules.hpp"

#include <algorithm>
#include <utility>

namespace waydown::trace {

void PileRules::subscribed(Index sub, float ms) {
  now_ms_ = ms;
  const Subscription& added = trace_.subs[sub];
  if (tidy_.size() <= added.cause) tidy_.resize(trace_.causes.size());
  if (added.library || added.clean_up || added.repeats != none || tidy_[added.cause]) return;
  notes_.grow_to(std::size_t{sub} + 1);
  const Index channel = ledger_.channel_of(sub);
  add(sub, Rule::pile_in_level, {added.cause, channel, added.owner, added.scope});
  if (added.scope == none) add(sub, Rule::pile_over_levels, {added.cause, none, none, channel});
}

void PileRules::add(Index sub, Rule rule, const std::array<Index, 4>& key) {
  Index& index =
      known_.entry(hash_of({key[0], key[1], key[2], key[3]}), [&](Index i) { return piles_[i].key == key; });
  if (index == none) {
    index = static_cast<Index>(piles_.size());
    piles_.push_back({.key = key});
  }
  Pile& pile = piles_[index];
  const std::size_t slot = rule == Rule::pile_in_level ? 0 : 1;
  const std::uint32_t enough = rule == Rule::pile_in_level ? occasions_in_a_level : levels;
  if (pile.live++ == 0) {
    pile.newest = none;
    pile.occasions = 0;
  }
  notes_[sub].pile[slot] = index;
  const Index last = notes_[sub].previous[slot] = std::exchange(pile.newest, sub);
  if (pile.occasions >= enough) {
    ledger_.join(sub, rule);
    return;
  }
  if (last == none || is_new_occasion(rule, trace_.subs[last], sub)) ++pile.occasions;
  if (pile.occasions < enough) return;
  std::vector<Index> members;
  for (Index i = sub; i != none; i = notes_[i].previous[slot]) {
    if (trace_.subs[i].ended == none) members.push_back(i);
  }
  std::for_each(members.rbegin(), members.rend(), [&](Index member) { ledger_.join(member, rule); });
}

// A loop that gives each of twenty buttons a listener is one occasion, and no pile-up.
bool PileRules::is_new_occasion(Rule rule, const Subscription& last, Index sub) {
  constexpr float shortest_frame_ms = 6;
  const auto since = [&](Index record) { return record != none && record > last.began; };
  if (rule == Rule::pile_over_levels) {
    return !trace_.closed_scopes.empty() && since(trace_.scopes[trace_.closed_scopes.back()].closed);
  }
  if (since(ledger_.channel(ledger_.channel_of(sub)).last_event)) return true;
  if (last.owner == none) return false;
  const float then = trace_.records[last.began].ms;
  return since(last_game_call_) || (then >= 0 && now_ms_ - then >= shortest_frame_ms);
}

void PileRules::ended(Index sub) {
  const Subscription& over = trace_.subs[sub];
  if (sub < notes_.size()) {
    for (const Index pile : notes_[sub].pile) {
      if (pile != none) --piles_[pile].live;
    }
  }
  const bool singly = over.why == Why::by_hand || over.why == Why::unknown || over.why == Why::once ||
                      over.why == Why::collected;
  if (!singly || tidy_[over.cause]) return;
  tidy_[over.cause] = true;
  ledger_.withdraw(over.cause, Rule::pile_in_level);
  ledger_.withdraw(over.cause, Rule::pile_over_levels);
}

}  // namespace waydown::trace
