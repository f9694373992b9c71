#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/bus/area_index.hpp"
#include "core/bus/block_list.hpp"
#include "core/bus/event_batch.hpp"
#include "core/bus/index_set.hpp"
#include "core/bus/tape.hpp"
#include "waydown/bus.hpp"

namespace waydown::detail {

inline constexpr std::uint32_t no_slot = UINT32_MAX;

/// A place in a bus's list of the texts that many records share. The first is empty.
using TextId = std::uint32_t;

struct TopicRecord : TopicFront {
  std::string own_name;              ///< What `name` points to.
  std::vector<std::uint32_t> slots;  ///< The slot of each entry, or no_slot.
  const EventType* type = nullptr;   ///< Null for a named topic.

  Roster roster;
  std::uint32_t ended = 0;
  std::uint32_t once_count = 0;
  std::int64_t top_rank = INT64_MIN;
  bool unsorted = false;  ///< A rank has put the entries out of order.

  /// Both are filled from the first subscription with an area on.
  std::unique_ptr<AreaIndex> areas;
  std::vector<Subscription> unplaced;

  const TopicRecord* cause = nullptr;  ///< The topic whose handler last published it, in `cause_round`.
  std::uint64_t cause_round = 0;

  bool is_untidy() const { return unsorted || ended > slots.size() / 4; }
};

struct ScopeRecord {
  std::string name;
  std::vector<Subscription> members;  ///< This and the like may hold ended handles; see add_handle().
  std::vector<Owner> owners;
  TraceId trace_id = 0;
  bool over = false;
};

struct TextSpan {
  std::uint32_t first = 0;
  std::uint32_t size = 0;
};

struct OwnerRecord {
  Owner handle;  ///< Empty while the record is free.
  TextSpan name, ref;
  ScopeRecord* scope = nullptr;
  TraceId trace_id = 0;
  std::optional<Spot> at;
  TextId class_name = 0;
  std::uint32_t oldest = no_slot;  ///< Of its subscriptions, which form a ring.
  bool over = false;
  bool ended = false;  ///< Its scope closed; the record stays for its subscriptions in other scopes.
};

/// What the trace called a scope or owner that has ended, for a subscription that comes too late.
struct EndedHandle {
  std::uint64_t bits = 0;
  TraceId scope = 0;
  TraceId owner = 0;
};

/// Appends to a list that is not told when a handle ends, and sweeps it when it would otherwise grow.
template <class Handle, class IsLive>
void add_handle(std::vector<Handle>& list, Handle handle, IsLive is_live) {
  if (list.size() == list.capacity()) [[unlikely]] {
    std::erase_if(list, [&](Handle member) { return !is_live(member); });
    list.reserve(2 * list.size());
  }
  list.push_back(handle);
}

/// The state of a Bus. Apart from it, so that handles and running handlers can outlast the Bus.
class BusCore : public BusFront {
 public:
  BusCore();
  /// Ends everything. If handlers are running, `self` is held until they have returned.
  void shut_down(std::shared_ptr<BusCore> self);
  Topic topic(std::string_view name);
  TopicRecord& find(Topic topic) const;

  // subscriptions.cpp
  Subscription subscribe(TopicRecord& topic, Handler& handler, const SubscribeOptions& options,
                         const Site& site);
  void expect_subscriptions(std::size_t more);
  void move(Subscription subscription, const Area& area);
  bool unsubscribe(Subscription subscription, const Site& site);
  std::size_t unsubscribe_all(Scope by, const Site& site);
  bool is_live(Subscription subscription) const {
    const std::uint32_t slot = slot_of(subscription);
    return slot < slots_.size() && slots_[slot].generation == subscription.bits_ >> 32;
  }
  std::size_t subscription_count() const { return slots_.size() - free_slots_.size(); }
  std::vector<SubscriptionInfo> subscriptions() const;

  // delivery.cpp
  void enqueue(TopicRecord& topic, Payload payload, const PublishOptions& options, void* object);
  void defer(TopicRecord& topic, Payload payload, const PublishOptions& options, void* object);
  void publish_deferred();
  std::vector<Answer> ask(TopicRecord& topic, Payload payload, const PublishOptions& options, void* object);

  // loops.cpp
  void set_event_limit(std::size_t events) { event_limit_ = events; }
  void break_loop();

  // scopes.cpp
  Scope open_scope(std::string_view name);
  void close_scope(Scope scope);
  void mark_over(Scope scope);
  Owner add_owner(const OwnerOptions& options);
  std::size_t unsubscribe(Owner owner, const Site& site);
  void remove_owner(Owner owner);
  void mark_over(Owner owner);
  OwnerRecord* find(Owner owner);
  std::string_view text_of(TextSpan span) const {
    return std::string_view(owner_texts_).substr(span.first, span.size);
  }

  // recording.cpp
  void record(const Recorder& recorder, Tape& tape, std::string_view name);
  void stop_recording();
  TraceId trace_id(Owner owner);

 private:
  friend class BusFront;

  /// What ending a subscription needs. It is kept small, since a scope ends thousands in a row.
  struct Slot {
    TopicRecord* topic = nullptr;  ///< Null while the slot is free.
    std::uint32_t owner = no_slot;
    std::uint32_t older = no_slot, newer = no_slot;  ///< In its owner's ring.
    std::uint32_t generation = 0;
    std::uint32_t position = 0;  ///< In its topic's entries.
    bool once = false;
    bool placed = false;
    bool owns_function = false;
  };
  /// The rest of a subscription.
  struct Details {
    std::int64_t rank = 0;
    std::uint64_t serial = 0;
    std::uint64_t deliveries = 0;  ///< Less its topic's `walks`.
    ScopeRecord* scope = nullptr;
    TextId handler = 0, file = 0;
    std::uint32_t line = 0;
    Area area;
  };
  /// Why a subscription ends, for the trace.
  struct Ending {
    UnsubReason why;
    TraceId by = 0;
    Site site{{}, 0};
  };
  class Listeners;

  template <class Kind>
  static Handle<Kind> handle(std::uint64_t bits) {
    Handle<Kind> made;
    made.bits_ = bits;
    return made;
  }
  /// The low half of a Subscription or Owner is its slot, from 1. The high half tells apart a slot's users.
  template <class Kind>
  static std::uint32_t slot_of(Handle<Kind> handle) {
    return static_cast<std::uint32_t>(handle.bits_) - 1;
  }
  Subscription handle_of(std::uint32_t slot) const {
    return handle<SubscriptionKind>(std::uint64_t{slots_[slot].generation} << 32 | (slot + 1));
  }
  Entry& entry_of(std::uint32_t slot);
  OwnerRecord* owner_of(const Slot& slot) { return slot.owner == no_slot ? nullptr : &owners_[slot.owner]; }
  Site site_of(const Details& details) const { return {texts_[details.file], details.line}; }

  TopicRecord& add_topic(std::string_view name);
  /// `lasting`: the text stays where it is, so its address will do for a hash.
  TextId intern(std::string_view text, bool lasting = false);

  std::uint32_t take_slot();
  void add_member(std::vector<Subscription>& members, Subscription subscription) const;
  void join_owner(std::uint32_t slot);
  void leave_owner(std::uint32_t slot);
  void place(std::uint32_t slot, const Area& area);
  void end(std::uint32_t slot, const Ending& ending);
  void end_rare_parts(std::uint32_t slot, const Ending& ending);
  void end_members(const std::vector<Subscription>& members, const Ending& ending);
  bool hears_before(std::uint32_t slot, std::uint32_t other) const;
  std::vector<std::uint32_t> live_slots() const;
  void tidy(TopicRecord& topic);
  /// Destroys ended subscriptions' functions and spent events. Call it last: their destructors may do
  /// anything.
  void release_ended();

  void publish_recorded(TopicRecord& topic, const Event& event);
  void publish_slowly(TopicRecord& topic, const Event& event);
  void push(TopicRecord& topic, const Event& event);
  void keep_failure(std::exception_ptr failure);
  void deliver(TopicRecord& topic, const Event& event, TraceId trace_id);

  void walk_recorded(TopicRecord& topic, const Event& event);

  void deliver_to(std::uint32_t slot, const Event& event);
  void call(std::uint32_t slot, const Event& event);
  void collect_answers(TopicRecord& topic, Event& question, std::vector<Answer>& answers);
  void deliver_queue();

  void note_cause(TopicRecord& topic);
  EventLoop loop_through(const TopicRecord& topic) const;
  void finish();

  ScopeRecord* find(Scope scope);
  void end_scope(Scope scope);
  OwnerRecord* find_even_if_ended(Owner owner);
  void name_owner(OwnerRecord& owner, std::string_view name, std::string_view ref);
  void sweep_owner_texts();
  void free_owner(Owner owner);
  std::size_t end_subscriptions_of(Owner owner, const Site& site);
  void record_owner(OwnerRecord& owner);
  void record_sub(std::uint32_t slot);
  void record_refusal(const TopicRecord& topic, const SubscribeOptions& options, const Site& site);
  void remember(std::deque<EndedHandle>& list, const EndedHandle& ended) const;
  static EndedHandle recall(const std::deque<EndedHandle>& list, std::uint64_t bits);
  void record_waiting_events();
  TraceId record_pub(const TopicRecord& topic, const Event& event, bool query = false);

  BlockList<TopicRecord, 64> topics_;
  Tape* tape_ = nullptr;

  IndexSet topics_by_name_;
  std::unordered_map<const EventType*, TopicRecord*> topics_by_type_;
  std::deque<std::string> texts_{std::string()};
  IndexSet known_texts_;
  std::vector<Slot> slots_;
  BlockList<Details, 256> details_;
  std::vector<std::uint32_t> free_slots_;
  std::vector<Held> to_release_;
  std::uint64_t serial_ = 0;

  std::uint64_t scopes_made_ = 0, owners_made_ = 0;
  std::map<std::uint64_t, ScopeRecord> scopes_;
  std::map<std::string, Scope, std::less<>> open_scopes_;
  BlockList<OwnerRecord, 256> owners_;
  std::vector<std::uint32_t> free_owners_;
  std::string owner_texts_;     ///< Their names and refs, in one allocation.
  std::size_t freed_text_ = 0;  ///< At least as much as no owner uses.

  EventBatch waiting_, delivering_, deferred_;
  std::vector<Subscription> listeners_;  ///< A stack of the lists of the deliveries under way; see Listeners.
  int question_depth_ = 0;
  const TopicFront* asking_topic_ = nullptr;  ///< The topic whose handler asked the outermost question.
  std::size_t event_limit_ = 1'000'000;
  std::size_t events_caused_ = 0;
  std::uint64_t round_ = 1;  ///< Counts the calls of finish(), to tell this drain's causes from older ones.
  std::optional<EventLoop> loop_;
  std::exception_ptr exception_;

  std::optional<Recorder> recorder_;
  TraceId trace_id_ = 0;
  std::deque<EndedHandle> ended_scopes_, ended_owners_;  ///< The latest, while recording.
  bool shut_down_ = false;
  std::shared_ptr<BusCore> keep_alive_;
};

inline TopicRecord& BusCore::find(Topic topic) const { return static_cast<TopicRecord&>(find_front(topic)); }

inline Entry& BusCore::entry_of(std::uint32_t slot) {
  return slots_[slot].topic->entries[slots_[slot].position];
}

}  // namespace waydown::detail
