#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "waydown/detail/event_type.hpp"
#include "waydown/event.hpp"
#include "waydown/recorder.hpp"

// Nothing in namespace waydown::detail is for users: it may change in any release.
namespace waydown::detail {

/// A subscription as the delivery loop sees it. One that has ended stays for a while, doing nothing.
struct Entry {
  Handler::Call call;
  Handler::State state;
  TraceId trace_id;  ///< 0 once it has ended.
};

struct TopicFront {
  std::string_view name;
  std::vector<Entry> entries;
  Entry sole{};  ///< While `plain`, a copy of the only entry, which is one load nearer; or else empty.
  std::uint64_t walks = 0;       ///< The events that went to all its entries, counted once for them all.
  const Event* event = nullptr;  ///< While a typed event is delivered; null for one with no options.
  bool plain = false;  ///< The entries are known to be in order, with no area and no `once` among them.
};

/// The part of a bus that the usual publish needs: no other event is under way, and nothing records. It is in
/// a header because a call into the library costs as much as two handlers.
class BusFront {
 public:
  void publish(Topic handle, Payload payload, Owner sender, const Spot* at) {
    TopicFront& topic = find_front(handle);
    const Event event(topic.name, payload, sender, at, nullptr);
    if (!is_clear_for(topic)) [[unlikely]]
      return publish_otherwise(topic, event);
    call_all(topic, &event);
  }
  /// Builds no Event unless it must, since few typed handlers want one.
  template <class E>
  void publish_typed(E& object, const PublishOptions* options) {
    TopicFront& topic = topic_of<E>();
    if (!is_clear_for(topic)) [[unlikely]] {
      with_trace_fields(object, [&](Payload fields) {
        publish_otherwise(
            topic, Event(topic.name, fields, options ? *options : PublishOptions(), std::addressof(object)));
      });
    } else if (options) {
      const Event event(topic.name, {}, *options, nullptr);
      topic.event = &event;
      call_all(topic, std::addressof(object));
    } else {
      topic.event = nullptr;
      call_all(topic, std::addressof(object));
    }
  }
  /// For a typed handler that is being called. Its fields are for the trace alone.
  static Event event_under_way(const TopicFront& topic) {
    Event event = topic.event ? *topic.event : Event(topic.name, {}, {}, nullptr);
    event.payload = {};
    return event;
  }
  void drain();

  template <class E>
  TopicFront& topic_of() {
    constexpr std::size_t place = event_type<E>.name_hash % recent_type_count;
    const RecentType& recent = recent_types_[place];
    if (recent.type != &event_type<E>) [[unlikely]]
      return look_up(event_type<E>);
    return *recent.topic;
  }
  /// Calls `use` with the fields that the trace shows for a typed event.
  template <class E, class Use>
  decltype(auto) with_trace_fields([[maybe_unused]] const E& event, Use use) const {
    if constexpr (requires { Payload(event.trace_fields()); }) {
      if (duties_ & recording) [[unlikely]]
        return use(Payload(event.trace_fields()));
    }
    return use(Payload());
  }

 private:
  friend class BusCore;

  /// The handler that is running, which is the cause of whatever is published now.
  struct Cause {
    TopicFront* topic = nullptr;
    TraceId event = 0;
    TraceId sub = 0;
  };

  /// Bits of `duties_`. While there is none, publish() can call the handlers and return.
  enum Duty : std::uint8_t {
    recording = 1,
    queued = 2,      ///< Events wait.
    must_drain = 4,  ///< A handler has called publish() or drain().
    loose_ends = 8,  ///< There is other work for finish().
  };

  struct RecentType {
    const EventType* type = nullptr;
    TopicFront* topic = nullptr;
  };
  static constexpr std::size_t recent_type_count = 256;

  TopicFront& find_front(Topic topic) const {
    if (topic.bus_ != first_bits_) [[unlikely]]
      reject_topic();
    return *topic.front_;
  }

  bool is_clear_for(const TopicFront& topic) const { return topic.plain && !duties_ && !cause_.topic; }

  [[gnu::always_inline]] void call_all(TopicFront& topic, const void* argument) {
    cause_.topic = &topic;
    if (topic.sole.call) {
      ++topic.walks;
      call_safely(topic.sole, argument);
    } else {
      call_each(topic, argument);
    }
    cause_.topic = nullptr;
    if (duties_) [[unlikely]]
      drain();
  }

  /// Not inline, since in a caller that is short of registers the loop would keep its state in memory.
  [[gnu::noinline]] void call_each(TopicFront& topic, const void* argument) {
    walk(topic, argument, [](std::size_t) {});
  }

  void call_safely(const Entry& entry, const void* argument) {
#ifdef __cpp_exceptions
    try {
      entry.call(entry.state, argument);
    } catch (...) {
      keep_exception();
    }
#else
    entry.call(entry.state, argument);
#endif
  }

  /// Calls every entry of a topic that has no once-subscription.
  template <class BeforeCall>
  void walk(TopicFront& topic, const void* argument, BeforeCall before_call) {
    ++topic.walks;
    // By position, since a handler that subscribes may move the entries.
    const auto visit = [&](std::size_t position) {
      before_call(position);
      call_safely(topic.entries[position], argument);
    };
    // Four at a time, since jumps are most of the cost.
    const std::size_t end = topic.entries.size();
    std::size_t position = 0;
    if (end & 1) visit(position++);
    if (end & 2) {
      visit(position++);
      visit(position++);
    }
    for (; position != end; position += 4) {
      visit(position);
      visit(position + 1);
      visit(position + 2);
      visit(position + 3);
    }
  }

  [[noreturn]] static void reject_topic();
  void publish_otherwise(TopicFront& topic, const Event& event);
  void keep_exception();
  TopicFront& look_up(const EventType& type);

  std::uint64_t first_bits_ = 0;  ///< Handles count up from here.
  std::uint8_t duties_ = 0;
  Cause cause_;  ///< Its topic is null when no handler is running.
  std::array<RecentType, recent_type_count> recent_types_;
};

}  // namespace waydown::detail
