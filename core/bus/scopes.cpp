#include <utility>

#include "core/bus/bus_core.hpp"

namespace waydown {
namespace detail {

ScopeRecord* BusCore::find(Scope scope) {
  const auto found = scopes_.find(scope.bits_);
  return found == scopes_.end() ? nullptr : &found->second;
}

OwnerRecord* BusCore::find_even_if_ended(Owner owner) {
  if (slot_of(owner) >= owners_.size()) return nullptr;
  OwnerRecord& record = owners_[slot_of(owner)];
  return record.handle == owner ? &record : nullptr;
}

OwnerRecord* BusCore::find(Owner owner) {
  OwnerRecord* record = find_even_if_ended(owner);
  return record && !record->ended ? record : nullptr;
}

void BusCore::name_owner(OwnerRecord& owner, std::string_view name, std::string_view ref) {
  const auto store = [this](std::string_view text) {
    const TextSpan span{static_cast<std::uint32_t>(owner_texts_.size()),
                        static_cast<std::uint32_t>(text.size())};
    owner_texts_ += text;
    return span;
  };
  owner.name = store(name);
  owner.ref = ref == name ? owner.name : store(ref);
}

void BusCore::sweep_owner_texts() {
  const std::string old = std::exchange(owner_texts_, {});
  const auto text = [&](TextSpan span) { return std::string_view(old).substr(span.first, span.size); };
  for (std::size_t i = 0; i < owners_.size(); ++i)
    name_owner(owners_[i], text(owners_[i].name), text(owners_[i].ref));
  freed_text_ = 0;
}

void BusCore::free_owner(Owner owner) {
  const OwnerRecord record = std::exchange(owners_[slot_of(owner)], {});
  freed_text_ += record.name.size + record.ref.size;
  free_owners_.push_back(slot_of(owner));
}

Scope BusCore::open_scope(std::string_view name) {
  ScopeRecord record{.name = std::string(name)};
  if (const auto open = open_scopes_.find(name); open != open_scopes_.end()) end_scope(open->second);
  if (tape_) record.trace_id = recorder_->open(record.name);
  const auto scope = handle<ScopeKind>(first_bits_ + ++scopes_made_);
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
    if (owner->oldest == no_slot) free_owner(member);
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
  const std::uint64_t high_half = first_bits_ + (++owners_made_ << 32);
  ScopeRecord* scope = find(options.scope);
  // Born ended, not empty: what is subscribed in its name must not be left with no owner and no scope.
  if (options.scope && !scope) {
    const auto owner = handle<OwnerKind>(high_half | no_slot);
    remember(ended_owners_, {owner.bits_, recall(ended_scopes_, options.scope.bits_).scope});
    return owner;
  }
  if (free_owners_.empty()) {
    owners_.push_back({});
    free_owners_.push_back(static_cast<std::uint32_t>(owners_.size() - 1));
  }
  const auto owner = handle<OwnerKind>(high_half | (free_owners_.back() + 1));
  free_owners_.pop_back();
  if (freed_text_ > owner_texts_.size() / 2 + owners_.size()) sweep_owner_texts();
  OwnerRecord& record = owners_[slot_of(owner)] = {
      .handle = owner, .scope = scope, .at = options.at, .class_name = intern(options.class_name)};
  name_owner(record, options.name, options.ref);
  if (scope) add_handle(scope->owners, owner, [this](Owner member) { return find(member) != nullptr; });
  if (tape_) record_owner(record);
  return owner;
}

std::size_t BusCore::end_subscriptions_of(Owner owner, const Site& site) {
  // An owner whose scope has closed can still take back what it left in other scopes.
  const OwnerRecord* record = find_even_if_ended(owner);
  std::size_t count = 0;
  for (; record && record->oldest != no_slot; ++count) end(record->oldest, {UnsubReason::by_hand, 0, site});
  return count;
}

std::size_t BusCore::unsubscribe(Owner owner, const Site& site) {
  const std::size_t count = end_subscriptions_of(owner, site);
  release_ended();
  return count;
}

void BusCore::remove_owner(Owner owner) {
  end_subscriptions_of(owner, {{}, 0});
  mark_over(owner);
  if (const OwnerRecord* record = find(owner)) {
    remember(ended_owners_, {owner.bits_, 0, record->trace_id});
    free_owner(owner);
  }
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
  return record ? std::string(core_->text_of(record->name)) : "";
}

}  // namespace waydown
