#include "core/trace/late_rule.hpp"

#include <algorithm>
#include <utility>

namespace waydown::trace {

void LateRule::subscribed(Index sub) {
  const Subscription& added = trace_.subs[sub];
  lines_.grow_to(trace_.causes.size());
  if (lines_[added.cause].in_time || added.library || added.guessed || added.clean_up || added.scope == none)
    return;
  // The event may come just before its scope opens, from the level that launches it.
  const Index last_change =
      trace_.closed_scopes.empty() ? 0 : trace_.scopes[trace_.closed_scopes.back()].closed;
  const Index start = std::min(last_change, trace_.scopes[added.scope].opened);
  const Channel& channel = ledger_.channel(ledger_.channel_of(sub));
  // A run with no event says nothing: a probe may leave events out until the game first subscribes.
  if (channel.last_event == none || channel.last_event < start) return;
  if (channel.previous_event != none && channel.previous_event > start) return clear(added.cause);
  waiting_[added.scope].push_back(sub);
}

void LateRule::closed(Index scope) {
  const auto subs = waiting_.extract(scope);
  if (!subs) return;
  for (const Index sub : subs.mapped()) {
    const Subscription& late = trace_.subs[sub];
    if (ledger_.channel(ledger_.channel_of(sub)).last_event > late.began) clear(late.cause);
    Line& line = lines_[late.cause];
    if (line.in_time) continue;
    const Index last_scope = std::exchange(line.last_scope, scope);
    if (last_scope == scope) continue;
    if (last_scope == none) {
      line.first_late = sub;
      continue;
    }
    if (line.first_late != none) ledger_.join(std::exchange(line.first_late, none), Rule::too_late);
    ledger_.join(sub, Rule::too_late);
  }
}

void LateRule::clear(Index cause) {
  lines_[cause].in_time = true;
  ledger_.withdraw(cause, Rule::too_late);
}

}  // namespace waydown::trace
