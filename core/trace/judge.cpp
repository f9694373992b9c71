#include "core/trace/judge.hpp"

#include <utility>

namespace waydown::trace {

void Judge::begin_run() {
  ledger_.begin_run();
  piles_.begin_run();
  duplicates_.begin_run();
  losses_.begin_run();
}

void Judge::closed(Index scope) {
  losses_.closed(scope);
  latecomers_.closed(scope);
}

void Judge::subscribed(Index sub, float ms) {
  causes_.place(sub);
  ledger_.subscribed(sub);
  duplicates_.subscribed(sub);
  losses_.subscribed(sub);
  latecomers_.subscribed(sub);
  piles_.subscribed(sub, ms);
}

void Judge::ended(Index sub, Remover remover) {
  if (ledger_.trace.subs[sub].haunted != none) ghosts_.ended(sub);
  duplicates_.ended(sub);
  losses_.ended(sub, remover);
  piles_.ended(sub);
}

void Judge::published(Event& event) {
  Channel& channel = ledger_.channel(ledger_.channel_for(event.bus, event.topic));
  channel.previous_event = std::exchange(channel.last_event, event.record);
  event.engine_only = channel.engine_listens && !channel.game_listens;
  losses_.published(event);
}

void Judge::delivered(const Delivery& delivery, const Subscription& hearer) {
  ledger_.called(delivery.sub);
  if (hearer.haunted != none && hearer.ended == none) ghosts_.delivered(delivery);
  duplicates_.delivered(delivery);
  losses_.delivered(hearer);
  latecomers_.delivered(hearer);
  piles_.delivered(hearer);
}

}  // namespace waydown::trace
