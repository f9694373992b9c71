#include <algorithm>
#include <stdexcept>

#include "core/bus/bus_core.hpp"
#include "core/bus/failure.hpp"
#include "core/bus/json_line.hpp"
#include "core/bus/tape.hpp"

namespace waydown {
namespace detail {

void BusCore::record(const Recorder& recorder, Tape& tape, std::string_view name) {
  if (tape_ == &tape) return;
  stop_recording();
  recorder_ = recorder;
  tape_ = &tape;
  duties_ |= recording;
  for (std::size_t i = 0; i < topics_.size(); ++i) topics_[i].plain = false;
  for (EventBatch::Item& item : deferred_.items()) item.trace = {};
  std::string json;
  JsonLine(json, "bus").id("bus", trace_id_ = ++tape.ids.bus).text("name", name).text("api", "waydown");
  tape.line(json);

  std::vector<OwnerRecord*> owners;
  for (std::size_t i = 0; i < owners_.size(); ++i) {
    if (owners_[i].handle) owners.push_back(&owners_[i]);
  }
  std::ranges::sort(owners, {},
                    [this](const OwnerRecord* owner) { return owner->handle.bits_ - first_bits_; });
  for (auto& [bits, scope] : scopes_) scope.trace_id = recorder_->open(scope.name);
  for (OwnerRecord* owner : owners) record_owner(*owner);
  for (const std::uint32_t slot : live_slots()) record_sub(slot);
  for (const OwnerRecord* owner : owners) {
    if (owner->over) recorder_->destroy(owner->trace_id);
  }
  for (const auto& [bits, scope] : scopes_) {
    if (scope.over) recorder_->close(scope.trace_id);
  }
  record_waiting_events();
}

void BusCore::stop_recording() {
  if (cause_.topic)
    throw_or_abort(std::logic_error("waydown::Bus: recording cannot start or stop inside a handler"));
  // Or the subscriptions would seem to go on for ever, and those of closed scopes would look like ghosts.
  if (tape_) recorder_->bus_end(trace_id_);
  tape_ = nullptr;
  duties_ &= ~recording;
  recorder_.reset();
  ended_scopes_.clear();
  ended_owners_.clear();
}

TraceId BusCore::trace_id(Owner owner) {
  const OwnerRecord* record = tape_ && owner ? find(owner) : nullptr;
  return record ? record->trace_id : 0;
}

void BusCore::record_owner(OwnerRecord& owner) {
  owner.trace_id = recorder_->object({.name = text_of(owner.name),
                                      .class_name = texts_[owner.class_name],
                                      .scope = owner.scope ? owner.scope->trace_id : 0,
                                      .ref = text_of(owner.ref),
                                      .at = owner.at});
}

void BusCore::record_sub(std::uint32_t index) {
  const Slot& slot = slots_[index];
  const Details& details = details_[index];
  const OwnerRecord* owner = owner_of(slot);
  entry_of(index).trace_id = recorder_->sub({.topic = slot.topic->name,
                                             .bus = trace_id_,
                                             .owner = owner ? owner->trace_id : 0,
                                             .scope = details.scope ? details.scope->trace_id : 0,
                                             .handler = texts_[details.handler],
                                             .once = slot.once},
                                            site_of(details));
}

void BusCore::remember(std::deque<EndedHandle>& list, const EndedHandle& ended) const {
  constexpr std::size_t most_remembered = 4096;
  if (!tape_) return;
  if (list.size() == most_remembered) list.pop_front();
  list.push_back(ended);
}

EndedHandle BusCore::recall(const std::deque<EndedHandle>& list, std::uint64_t bits) {
  const auto found = std::ranges::find(list, bits, &EndedHandle::bits);
  return found == list.end() ? EndedHandle() : *found;
}

void BusCore::record_refusal(const TopicRecord& topic, const SubscribeOptions& options, const Site& site) {
  EndedHandle ids = recall(ended_owners_, options.owner.bits_);
  if (const OwnerRecord* owner = find(options.owner)) ids.owner = owner->trace_id;
  if (options.scope) {
    const ScopeRecord* scope = find(options.scope);
    ids.scope = scope ? scope->trace_id : recall(ended_scopes_, options.scope.bits_).scope;
  }
  const TraceId sub = recorder_->sub({.topic = topic.name,
                                      .bus = trace_id_,
                                      .owner = ids.owner,
                                      .scope = ids.scope,
                                      .handler = options.handler,
                                      .once = options.once},
                                     site);
  std::string json;
  JsonLine(json, "unsub").always("sub", sub).text("why", "refused");
  tape_->line(json);
}

}  // namespace detail

void Bus::record(const Recorder& recorder, std::string_view name) {
  core_->record(recorder, *recorder.tape_, name);
}
void Bus::stop_recording() { core_->stop_recording(); }
TraceId Bus::trace_id(Owner owner) const { return core_->trace_id(owner); }

}  // namespace waydown
