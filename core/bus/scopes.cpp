#include <utility>

#include "core/bus/bus_core.hpp"

namespace waydown {
namespace detail {

ScopeRecord* BusCore::find(Scope scope) {
  const auto found = scopes_.find(scope.bits_);
  return found == scopes_.end() ? nullptr : &found->second;
}

OwnerRecord* BusCore::find(Owner owner) {
  const auto found = owners_.find(owner.bits_);
  return found == owners_.end() || found->second.ended ? nullptr : &found->second;
}

Scope BusCore::open_scope(std::string_view name) {
  ScopeRecord record{.name = std::string(name)};
  if (const auto open = open_scopes_.find(name); open != open_scopes_.end()) end_scope(open->second);
  if (tape_) record.trace_id = recorder_->open(record.name);
  const auto scope = handle<ScopeKind>(first_bits_ + ++handles_made_);
  open_scopes_.emplace(record.name, scope);
  scopes_.emplace(scope.bits_, std::move(record));
  release_ended();
  return scope;
}

void BusCore::end_scope(Scope scope) {
  ScopeRecord* record = find(scope);
  if (!record) return;
  end_members(record->members, {UnsubReason::scope, record->trace_id});
  for (const Owner member : record->owners) {
    OwnerRecord* owner = find(member);
    if (!owner) continue;
    remember(ended_owners_, {member.bits_, record->trace_id, owner->trace_id});
    owner->ended = owner->over = true;
    owner->scope = nullptr;
    if (owner->live == 0) owners_.erase(member.bits_);
  }
  mark_over(scope);
  remember(ended_scopes_, {scope.bits_, record->trace_id});
  scopes_.erase(scope.bits_);
}

void BusCore::close_scope(Scope scope) {
  end_scope(scope);
  release_ended();
}

void BusCore::mark_over(Scope scope) {
  ScopeRecord* record = find(scope);
  if (!record || std::exchange(record->over, true)) return;
  open_scopes_.erase(record->name);
  if (tape_) recorder_->close(record->trace_id);
}

Owner BusCore::add_owner(const OwnerOptions& options) {
  const auto owner = handle<OwnerKind>(first_bits_ + ++handles_made_);
  ScopeRecord* scope = find(options.scope);
  // Born ended, not empty: what is subscribed in its name must not be left with no owner and no scope.
  if (options.scope && !scope) {
    remember(ended_owners_, {owner.bits_, recall(ended_scopes_, options.scope.bits_).scope});
    return owner;
  }
  OwnerRecord& record = owners_[owner.bits_] = {.handle = owner,
                                                .name = std::string(options.name),
                                                .class_name = std::string(options.class_name),
                                                .ref = std::string(options.ref),
                                                .at = options.at,
                                                .scope = scope};
  if (scope) add_handle(scope->owners, owner, [this](Owner member) { return find(member) != nullptr; });
  if (tape_) record_owner(record);
  return owner;
}

std::size_t BusCore::end_subscriptions_of(Owner owner, const Site& site) {
  // Not find(): an owner whose scope has closed can still take back what it left in other scopes.
  const auto found = owners_.find(owner.bits_);
  if (found == owners_.end()) return 0;
  return end_members(std::exchange(found->second.members, {}), {UnsubReason::by_hand, 0, site});
}

std::size_t BusCore::unsubscribe(Owner owner, const Site& site) {
  const std::size_t count = end_subscriptions_of(owner, site);
  release_ended();
  return count;
}

void BusCore::remove_owner(Owner owner) {
  end_subscriptions_of(owner, {{}, 0});
  mark_over(owner);
  if (const OwnerRecord* record = find(owner)) remember(ended_owners_, {owner.bits_, 0, record->trace_id});
  owners_.erase(owner.bits_);
  release_ended();
}

void BusCore::mark_over(Owner owner) {
  OwnerRecord* record = find(owner);
  if (record && !std::exchange(record->over, true) && tape_) recorder_->destroy(record->trace_id);
}

}  // namespace detail

Scope Bus::open_scope(std::string_view name) { return core_->open_scope(name); }
void Bus::close_scope(Scope scope) { core_->close_scope(scope); }
void Bus::mark_over(Scope scope) { core_->mark_over(scope); }
Owner Bus::add_owner(const OwnerOptions& options) { return core_->add_owner(options); }
std::size_t Bus::unsubscribe(Owner owner, const Site& site) { return core_->unsubscribe(owner, site); }
void Bus::remove_owner(Owner owner) { core_->remove_owner(owner); }
void Bus::mark_over(Owner owner) { core_->mark_over(owner); }

std::string Bus::name_of(Owner owner) const {
  const detail::OwnerRecord* record = core_->find(owner);
  return record ? record->name : "";
}

}  // namespace waydown
