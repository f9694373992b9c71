#include "core/trace/duplicate_rule.hpp"

#include <algorithm>
#include <utility>

namespace waydown::trace {

void DuplicateRule::subscribed(Index sub) {
  const Subscription& added = trace_.subs[sub];
  notes_.grow_to(std::size_t{sub} + 1);
  if (added.owner == none || added.handler == Text::empty) return;
  // The first Node probe gives this one name to all the nameless handlers that were added before it watched.
  if (added.site == Text::empty && trace_.text[added.handler] == "anonymous") return;
  const auto same = [&](Index i) {
    const Subscription& other = trace_.subs[i];
    return other.owner == added.owner && other.topic == added.topic && other.handler == added.handler &&
           other.bus == added.bus;
  };
  const std::uint32_t hash = hash_of({added.owner, code_of(added.topic), code_of(added.handler), added.bus});
  const Index previous = std::exchange(latest_twin_.entry(hash, same), sub);
  if (previous == none) return;
  Index& twins = notes_[previous].twins;
  if (twins == none ? trace_.subs[previous].ended != none : twins_[twins].live == 0) return;
  if (twins == none) {
    twins = static_cast<Index>(twins_.size());
    twins_.push_back({.live = 1});
  }
  notes_[sub].twins = twins;
  const Index first = trace_.subs[previous].repeats;
  trace_.subs[sub].repeats = first != none && trace_.subs[first].ended == none ? first : previous;
  ++twins_[twins].live;
  ledger_.join(sub, Rule::duplicate);
}

void DuplicateRule::check_double_call(const Delivery& delivery) {
  const Index set = notes_[delivery.sub].twins;
  Index& newest = twins_[set].newest_event;
  if (newest == none || delivery.event > newest) {
    newest = delivery.event;
    return;
  }
  for (Index i = delivery.previous_of_event; i != none; i = trace_.deliveries[i].previous_of_event) {
    const Index other = trace_.deliveries[i].sub;
    if (other == delivery.sub || other >= notes_.size() || notes_[other].twins != set) continue;
    Group& group = ledger_.group_of(std::max(other, delivery.sub), Rule::duplicate);
    group.harms.push_back(ledger_.now());
    if (!group.verdicts.back().confirmed) ledger_.amend(group).confirmed = true;
    return;
  }
}

void DuplicateRule::ended(Index sub) {
  if (notes_[sub].twins != none) --twins_[notes_[sub].twins].live;
}

}  // namespace waydown::trace
