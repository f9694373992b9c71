#include "waydown/bus.hpp"

#include <atomic>
#include <stdexcept>
#include <utility>

#include "core/bus/bus_core.hpp"
#include "core/bus/failure.hpp"

namespace waydown {
namespace detail {
namespace {

/// Each bus numbers its handles from a start far from the others', so that it can tell theirs from its own.
std::uint64_t fresh_first_bits() {
  static std::atomic<std::uint32_t> buses = 0;
  constexpr std::uint32_t golden_ratio = 0x9E3779B1;
  const std::uint32_t start = ++buses * golden_ratio;
  return std::uint64_t{start} << 32;
}

}  // namespace

BusCore::BusCore() { first_bits_ = fresh_first_bits(); }

void BusCore::shut_down(std::shared_ptr<BusCore> self) {
  shut_down_ = true;
  if (tape_) recorder_->bus_end(trace_id_);
  tape_ = nullptr;
  for (std::uint32_t slot = 0; slot < slots_.size(); ++slot) {
    if (slots_[slot].topic) end(slot, {UnsubReason::bulk});
  }
  waiting_.clear(to_release_);
  deferred_.clear(to_release_);
  if (cause_.topic) {
    keep_alive_ = std::move(self);
    duties_ |= loose_ends;
  }
  release_ended();
}

TopicRecord& BusCore::add_topic(std::string_view name) {
  TopicRecord& record = topics_.push_back({});
  record.name = record.own_name = name;
  return record;
}

Topic BusCore::topic(std::string_view name) {
  const auto is_it = [&](std::uint32_t other) { return topics_[other].name == name; };
  std::uint32_t& index = topics_by_name_.entry(hash_of_text(name), is_it);
  if (index == IndexSet::none) {
    add_topic(name);
    index = static_cast<std::uint32_t>(topics_.size() - 1);
  }
  Topic topic;
  topic.front_ = &topics_[index];
  topic.bus_ = first_bits_;
  return topic;
}

TopicFront& BusFront::look_up(const EventType& type) {
  BusCore& core = static_cast<BusCore&>(*this);
  TopicRecord*& topic = core.topics_by_type_[&type];
  if (!topic) {
    // The name is copied, since the type may belong to a library that the game unloads.
    topic = &core.add_topic(type.name);
    topic->type = &type;
  }
  recent_types_[type.name_hash % recent_type_count] = {&type, topic};
  return *topic;
}

void BusFront::reject_topic() {
  throw_or_abort(std::invalid_argument("waydown::Bus: the Topic is empty or belongs to another bus"));
}

TextId BusCore::intern(std::string_view text, bool lasting) {
  if (text.empty()) return 0;
  const auto hash =
      lasting ? static_cast<std::uint32_t>(std::hash<const void*>()(text.data()) >> 3) : hash_of_text(text);
  TextId& id = known_texts_.entry(hash, [&](TextId other) { return texts_[other] == text; });
  if (id == IndexSet::none) {
    texts_.emplace_back(text);
    id = static_cast<TextId>(texts_.size() - 1);
  }
  return id;
}

}  // namespace detail

Bus::Bus() : core_(std::make_shared<detail::BusCore>()), front_(*core_) {}
Bus::Bus(const Recorder& recorder, std::string_view name) : Bus() { record(recorder, name); }
Bus::~Bus() { core_->shut_down(core_); }

Topic Bus::topic(std::string_view name) { return core_->topic(name); }

ScopedSubscription Bus::scoped(Subscription subscription) {
  ScopedSubscription scoped;
  scoped.bus_ = core_;
  scoped.subscription_ = subscription;
  return scoped;
}

ScopedSubscription& ScopedSubscription::operator=(ScopedSubscription&& other) noexcept {
  ScopedSubscription old(std::move(other));
  std::swap(bus_, old.bus_);
  std::swap(subscription_, old.subscription_);
  return *this;
}

bool ScopedSubscription::is_live() const {
  const auto bus = bus_.lock();
  return bus && bus->is_live(subscription_);
}

void ScopedSubscription::reset() {
  if (const auto bus = bus_.lock()) bus->unsubscribe(release(), {{}, 0});
}

Subscription ScopedSubscription::release() {
  const Subscription subscription = is_live() ? subscription_ : Subscription();
  bus_.reset();
  return subscription;
}

}  // namespace waydown
