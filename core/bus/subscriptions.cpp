#include <algorithm>
#include <tuple>
#include <utility>

#include "core/bus/bus_core.hpp"
#include "core/bus/json_line.hpp"

namespace waydown {
namespace detail {

std::uint32_t BusCore::take_slot() {
  if (free_slots_.empty()) [[unlikely]] {
    details_.push_back({});
    slots_.push_back({.generation = static_cast<std::uint32_t>(first_bits_ >> 32)});
    return static_cast<std::uint32_t>(slots_.size() - 1);
  }
  const std::uint32_t slot = free_slots_.back();
  free_slots_.pop_back();
  return slot;
}

void BusCore::expect_subscriptions(std::size_t more) {
  const std::size_t wanted = subscription_count() + more;
  if (wanted > slots_.capacity()) slots_.reserve(std::max(wanted, 2 * slots_.capacity()));
}

void expect_subscriptions(Bus& bus, std::size_t more) { bus.core_->expect_subscriptions(more); }

void BusCore::add_member(std::vector<Subscription>& members, Subscription subscription) const {
  add_handle(members, subscription, [this](Subscription member) { return is_live(member); });
}

Subscription BusCore::subscribe(TopicRecord& topic, Handler& handler, const SubscribeOptions& options,
                                const Site& site) {
  OwnerRecord* const owner = options.owner ? find(options.owner) : nullptr;
  ScopeRecord* const scope = options.scope ? find(options.scope) : owner ? owner->scope : nullptr;
  if ((options.owner && !owner) || (options.scope && !scope) || shut_down_) {
    if (tape_) record_refusal(topic, options, site);
    return {};
  }
  if (topic.ended > topic.slots.size() / 2) tidy(topic);

  const std::uint32_t slot = take_slot();
  slots_[slot] = {.topic = &topic,
                  .owner = owner ? slot_of(options.owner) : no_slot,
                  .generation = slots_[slot].generation,
                  .position = static_cast<std::uint32_t>(topic.slots.size()),
                  .once = options.once,
                  .owns_function = std::exchange(handler.owns_, false)};
  Details& details = details_[slot];
  details.rank = options.rank;
  details.serial = ++serial_;
  details.deliveries = -topic.walks;
  details.scope = scope;
  details.handler = intern(options.handler);
  details.file = intern(site.file, site.lasting_);
  details.line = site.line;

  topic.entries.push_back({handler.call_, handler.state_, 0});
  topic.slots.push_back(slot);
  topic.plain = false;
  topic.once_count += options.once;
  topic.unsorted |= options.rank < topic.top_rank;
  topic.top_rank = std::max(topic.top_rank, options.rank);

  const Subscription subscription = handle_of(slot);
  if (options.area) {
    place(slot, *options.area);
  } else if (topic.areas) {
    add_member(topic.unplaced, subscription);
  }
  if (scope) add_member(scope->members, subscription);
  if (owner) join_owner(slot);
  if (tape_) record_sub(slot);
  return subscription;
}

void BusCore::join_owner(std::uint32_t index) {
  Slot& slot = slots_[index];
  std::uint32_t& oldest = owners_[slot.owner].oldest;
  if (oldest == no_slot) oldest = slot.older = index;
  slot.newer = oldest;
  slot.older = std::exchange(slots_[oldest].older, index);
  slots_[slot.older].newer = index;
}

void BusCore::leave_owner(std::uint32_t index) {
  const Slot& slot = slots_[index];
  OwnerRecord& owner = owners_[slot.owner];
  slots_[slot.older].newer = slot.newer;
  slots_[slot.newer].older = slot.older;
  if (owner.oldest == index) owner.oldest = slot.newer == index ? no_slot : slot.newer;
  if (owner.oldest == no_slot && owner.ended) free_owner(owner.handle);
}

void BusCore::place(std::uint32_t slot, const Area& area) {
  TopicRecord& topic = *slots_[slot].topic;
  if (!topic.areas) {
    topic.plain = false;
    topic.areas = std::make_unique<AreaIndex>();
    for (const std::uint32_t other : topic.slots) {
      if (other != no_slot) topic.unplaced.push_back(handle_of(other));
    }
  }
  if (std::exchange(slots_[slot].placed, true)) topic.areas->erase(slot, details_[slot].area);
  topic.areas->insert(slot, details_[slot].area = area);
}

void BusCore::move(Subscription subscription, const Area& area) {
  if (is_live(subscription)) place(slot_of(subscription), area);
}

void BusCore::end_rare_parts(std::uint32_t index, const Ending& ending) {
  const Slot& slot = slots_[index];
  if (tape_) recorder_->unsub(entry_of(index).trace_id, ending.why, ending.by, ending.site);
  if (slot.placed && !shut_down_) slot.topic->areas->erase(index, details_[index].area);
  slot.topic->once_count -= slot.once;
  if (slot.owns_function) {
    to_release_.push_back(entry_of(index).state.heap);
    duties_ |= loose_ends;
  }
}

void BusCore::end(std::uint32_t index, const Ending& ending) {
  Slot& slot = slots_[index];
  if (tape_ || slot.once || slot.placed || slot.owns_function) end_rare_parts(index, ending);
  TopicRecord& topic = *std::exchange(slot.topic, nullptr);
  Entry& entry = topic.entries[slot.position];
  entry.call = [](const Handler::State&, const void*) {};
  entry.trace_id = 0;
  topic.plain = false;
  topic.slots[slot.position] = no_slot;
  ++topic.ended;
  ++slot.generation;
  free_slots_.push_back(index);
  if (slot.owner != no_slot) leave_owner(index);
}

void BusCore::end_members(const std::vector<Subscription>& members, const Ending& ending) {
  for (const Subscription member : members) {
    if (is_live(member)) end(slot_of(member), ending);
  }
}

bool BusCore::unsubscribe(Subscription subscription, const Site& site) {
  if (!is_live(subscription)) return false;
  end(slot_of(subscription), {UnsubReason::by_hand, 0, site});
  release_ended();
  return true;
}

std::size_t BusCore::unsubscribe_all(Scope by, const Site& site) {
  const ScopeRecord* scope = find(by);
  const std::vector<std::uint32_t> live = live_slots();
  for (const std::uint32_t slot : live) end(slot, {UnsubReason::bulk, scope ? scope->trace_id : 0, site});
  release_ended();
  return live.size();
}

void BusCore::release_ended() {
  if (to_release_.empty() || cause_.topic) return;
  for (const Held& ended : std::exchange(to_release_, {})) ended.destroy(ended.object);
}

bool BusCore::hears_before(std::uint32_t slot, std::uint32_t other) const {
  return std::tie(details_[slot].rank, details_[slot].serial) <
         std::tie(details_[other].rank, details_[other].serial);
}

void BusCore::tidy(TopicRecord& topic) {
  // The entries of an event under way are walked by position.
  if (&topic == (question_depth_ ? asking_topic_ : cause_.topic)) return;
  std::uint32_t kept = 0;
  // Without a branch, since which entries have ended is anyone's guess.
  for (std::size_t position = 0; position < topic.slots.size(); ++position) {
    const std::uint32_t slot = topic.slots[position];
    topic.entries[kept] = topic.entries[position];
    topic.slots[kept] = slot;
    kept += slot != no_slot;
  }
  topic.entries.resize(kept);
  topic.slots.resize(kept);
  topic.ended = 0;
  for (std::uint32_t position = 0; position < kept; ++position)
    slots_[topic.slots[position]].position = position;
  if (kept == 0) topic.top_rank = INT64_MIN;
  if (!std::exchange(topic.unsorted, false)) return;

  const auto in_order = [this](std::uint32_t slot, std::uint32_t other) { return hears_before(slot, other); };
  const auto latecomers = std::ranges::is_sorted_until(topic.slots, in_order);
  std::sort(latecomers, topic.slots.end(), in_order);
  std::ranges::inplace_merge(topic.slots, latecomers, in_order);
  const std::vector<Entry> entries = topic.entries;
  for (std::uint32_t position = 0; position < kept; ++position) {
    topic.entries[position] = entries[std::exchange(slots_[topic.slots[position]].position, position)];
  }
}

std::vector<std::uint32_t> BusCore::live_slots() const {
  std::vector<std::uint32_t> live;
  for (std::uint32_t slot = 0; slot < slots_.size(); ++slot) {
    if (slots_[slot].topic) live.push_back(slot);
  }
  std::ranges::sort(live, {}, [this](std::uint32_t slot) { return details_[slot].serial; });
  return live;
}

std::vector<SubscriptionInfo> BusCore::subscriptions() const {
  std::vector<SubscriptionInfo> rows;
  for (const std::uint32_t index : live_slots()) {
    const Slot& slot = slots_[index];
    const Details& details = details_[index];
    rows.push_back({.subscription = handle_of(index),
                    .topic = std::string(slot.topic->name),
                    .owner = std::string(slot.owner == no_slot ? "" : text_of(owners_[slot.owner].name)),
                    .scope = details.scope ? details.scope->name : "",
                    .handler = texts_[details.handler],
                    .site = site_text(site_of(details)),
                    .deliveries = details.deliveries + slot.topic->walks,
                    .once = slot.once});
  }
  return rows;
}

}  // namespace detail

Subscription Bus::subscribe(Topic topic, Handler handler, const SubscribeOptions& options, const Site& site) {
  return core_->subscribe(core_->find(topic), handler, options, site);
}
Subscription Bus::subscribe_to(detail::TopicFront& topic, Handler handler, const SubscribeOptions& options,
                               const Site& site) {
  return core_->subscribe(static_cast<detail::TopicRecord&>(topic), handler, options, site);
}
void Bus::move(Subscription subscription, const Area& area) { core_->move(subscription, area); }
bool Bus::unsubscribe(Subscription subscription, const Site& site) {
  return core_->unsubscribe(subscription, site);
}
std::size_t Bus::unsubscribe_all(Scope by, const Site& site) { return core_->unsubscribe_all(by, site); }
bool Bus::is_live(Subscription subscription) const { return core_->is_live(subscription); }
std::size_t Bus::subscription_count() const { return core_->subscription_count(); }
std::vector<SubscriptionInfo> Bus::subscriptions() const { return core_->subscriptions(); }

}  // namespace waydown
