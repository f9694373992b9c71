#include "core/trace/ghost_rule.hpp"

#include <algorithm>
#include <utility>

namespace waydown::trace {

void GhostRule::overdue(Index sub) {
  const Subscription& late = trace_.subs[sub];
  ghosts_.grow_to(std::size_t{sub} + 1);
  evidence_.grow_to(trace_.causes.size());
  Ghost& ghost = ghosts_[sub];
  if (ghost.member == none) {
    if (late.ended != none) return;
    ghost.member = ledger_.join(sub, Rule::ghost);
  }
  if (late.owner != none && trace_.objects[late.owner].reused != none)
    evidence_[late.cause].owners_return = true;
  if (late.ended == none) join_piles(sub, ghost);
  weigh(sub, ghost);
}

void GhostRule::delivered(const Delivery& delivery) {
  note_call(delivery.sub, ghosts_[delivery.sub], trace_.events[delivery.event].record);
}

void GhostRule::note_call(Index sub, Ghost& ghost, Index event_record) {
  const Subscription& hearer = trace_.subs[sub];
  ledger_.group_of(sub, Rule::ghost).harms.push_back(ledger_.now());
  if (event_record < hearer.haunted && hearer.began < event_record) {
    ghost.called_in_passing = true;
    return;
  }
  bool news = !std::exchange(ghost.called, true);
  for (const PileOf kind : {any_owner, one_owner}) {
    if (ghost.piles[kind] == none || piles_[ghost.piles[kind]].size() < 2) continue;
    news = !std::exchange(evidence_[hearer.cause].pile_called[kind], true) || news;
  }
  if (news) weigh(sub, ghost);
}

void GhostRule::ended(Index sub) {
  const Subscription& over = trace_.subs[sub];
  Ghost& ghost = ghosts_[sub];
  // A spent once was called, or is just about to be. That one call must not count twice.
  if (over.why == Why::once &&
      !(over.once ? ledger_.was_called(sub) : ghost.called || ghost.called_in_passing)) {
    note_call(sub, ghost, ledger_.channel(ledger_.channel_of(sub)).last_event);
  }
  // No clean-up followed that call: it stayed until the bus itself ended it.
  if (ghost.called_in_passing && over.why == Why::scope) ghost.called = true;
  leave_piles(sub, ghost);
  if (is_let_off(over, ghost)) {
    ledger_.let_off(ledger_.group_of(sub, Rule::ghost), std::exchange(ghost.member, none));
  }
  weigh(sub, ghost);
}

bool GhostRule::is_let_off(const Subscription& sub, const Ghost& ghost) const {
  if (!ghost.called) return true;
  if (is_orphan(sub, ghost) || evidence_[sub.cause].was_called()) return false;
  // Each of these shows that its life was never that of the scope in which it was made.
  const bool removed = sub.why == Why::by_hand || sub.why == Why::unknown;
  return sub.why == Why::bus_collected || (sub.guessed && sub.why != Why::bulk) ||
         (removed && was_handed_over(sub));
}

// A menu may build a listener for the level that it is about to start, or that it lies over. That level's
// code then removes it.
bool GhostRule::was_handed_over(const Subscription& sub) const {
  if (sub.scope == none || sub.ended_by == none) return false;
  const Scope& heir = trace_.scopes[sub.ended_by];
  if (heir.opened == none || heir.name == trace_.scopes[sub.scope].name) return false;
  if (heir.opened < sub.began) return heir.closed == none;
  return sub.ended_by > sub.scope && trace_.scopes[sub.ended_by - 1].opened < sub.began;
}

bool GhostRule::is_orphan(const Subscription& sub, const Ghost& ghost) const {
  if (ghost.member == none || sub.owner == none) return false;
  const Object& owner = trace_.objects[sub.owner];
  const bool came_back = owner.reused != none && (owner.destroyed == none || owner.destroyed < owner.reused);
  if (came_back || (sub.guessed ? owner.destroyed : trace_.gone(sub.owner)) == none) return false;
  if (ghost.called || ghost.called_in_passing || sub.scope == none) return true;
  // Until its scope closes, the level's own clean-up may still remove it unheard.
  return trace_.scopes[sub.scope].closed != none ||
         (owner.scope != none && trace_.scopes[owner.scope].closed != none);
}

void GhostRule::join_piles(Index sub, Ghost& ghost) {
  const Subscription& late = trace_.subs[sub];
  if (late.scope == none || late.guessed || trace_.scopes[late.scope].closed == none) return;
  join_pile(sub, ghost, any_owner, none);
  if (late.owner == none) return;
  const Object& owner = trace_.objects[late.owner];
  if (owner.first_id != none || owner.reused != none)
    join_pile(sub, ghost, one_owner, std::min(owner.first_id, late.owner));
}

void GhostRule::join_pile(Index sub, Ghost& ghost, PileOf kind, Index owner) {
  if (ghost.piles[kind] != none) return;
  // Each kept level may subscribe once and for all, so only the runs of one level pile up.
  const Subscription& late = trace_.subs[sub];
  const Scope& scope = trace_.scopes[late.scope];
  const std::array key{late.cause, ledger_.channel_of(sub), scope.kept ? code_of(scope.name) : none, owner};
  ghost.piles[kind] = known_piles_.try_emplace(key, static_cast<Index>(piles_.size())).first->second;
  if (ghost.piles[kind] == piles_.size()) piles_.emplace_back();
  auto& pile = piles_[ghost.piles[kind]];
  if (++pile[late.scope] == 1 && pile.size() == 2) ++evidence_[late.cause].piles[kind];
}

void GhostRule::leave_piles(Index sub, Ghost& ghost) {
  const Subscription& over = trace_.subs[sub];
  for (const PileOf kind : {any_owner, one_owner}) {
    if (ghost.piles[kind] == none) continue;
    auto& pile = piles_[std::exchange(ghost.piles[kind], none)];
    if (--pile[over.scope] > 0) continue;
    pile.erase(over.scope);
    if (pile.size() == 1) --evidence_[over.cause].piles[kind];
  }
}

void GhostRule::weigh(Index sub, Ghost& ghost) {
  const Subscription& late = trace_.subs[sub];
  Verdict& verdict = ledger_.amend(ledger_.group_of(sub, Rule::ghost));
  const bool orphan = is_orphan(late, ghost);
  if (std::exchange(ghost.orphan, orphan) != orphan)
    verdict.orphans = orphan ? verdict.orphans + 1 : verdict.orphans - 1;
  verdict.confirmed = verdict.orphans > 0 || evidence_[late.cause].piles_up();
}

}  // namespace waydown::trace
