#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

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
  std::uint64_t walks = 0;  ///< The events that went to all its entries, counted once for them all.
  bool plain = false;       ///< The entries are known to be in order, with no area and no `once` among them.
};

/// The part of a bus that the usual publish needs: no other event is under way, and nothing records. It is in
/// a header because a call into the library costs as much as two handlers.
class BusFront {
 public:
  void publish(Topic handle, Payload payload, Owner sender, const Spot* at) {
    TopicFront& topic = find_front(handle);
    const Event event(topic.name, payload, sender, at);
    if (!topic.plain || duties_ || cause_.topic) [[unlikely]]
      return publish_otherwise(topic, event);
    cause_.topic = &topic;
    if (topic.sole.call) {
      ++topic.walks;
      call_safely(topic.sole, event);
    } else {
      walk(topic, event, [](std::size_t) {});
    }
    cause_.topic = nullptr;
    if (duties_) [[unlikely]]
      drain();
  }
  void drain();

 private:
  friend class BusCore;

  /// The handler that is running, which is the cause of whatever is published now.
  struct Cause {
    TopicFront* topic = nullptr;
    TraceId event = 0;
    TraceId sub = 0;
  };

  TopicFront& find_front(Topic topic) const {
    if (topic.bus_ != first_bits_) [[unlikely]]
      reject_topic();
    return *topic.front_;
  }

  void call_safely(const Entry& entry, const Event& event) {
    try {
      entry.call(entry.state, event);
    } catch (...) {
      keep_exception();
    }
  }

  /// Calls every entry of a topic that has no once-subscription.
  template <class BeforeCall>
  void walk(TopicFront& topic, const Event& event, BeforeCall before_call) {
    ++topic.walks;
    // By position, since a handler that subscribes may move the entries.
    const auto visit = [&](std::size_t position) {
      before_call(position);
      call_safely(topic.entries[position], event);
    };
    // Two at a time, since jumps are most of the cost.
    const std::size_t end = topic.entries.size();
    std::size_t position = end % 2;
    if (position) visit(0);
    for (; position != end; position += 2) {
      visit(position);
      visit(position + 1);
    }
  }

  [[noreturn]] static void reject_topic();
  void publish_otherwise(TopicFront& topic, const Event& event);
  void keep_exception();

  std::uint64_t first_bits_ = 0;  ///< Handles count up from here.
  std::uint8_t duties_ = 0;
  Cause cause_;  ///< Its topic is null when no handler is running.
};

}  // namespace waydown::detail
