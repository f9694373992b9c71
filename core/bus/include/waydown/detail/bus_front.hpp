#pragma once

#include <cstdint>
#include <string_view>

#include "waydown/event.hpp"
#include "waydown/recorder.hpp"

// Nothing in namespace waydown::detail is for users: it may change in any release.
namespace waydown::detail {

struct TopicRecord;

struct TopicFront {
  /// `one` and `many` subscribers are known to be in order, with no area and no `once` among them.
  enum class Shape : std::uint8_t { other, one, many };

  TopicRecord* record = nullptr;
  std::string_view name;
  std::uint64_t walks = 0;       ///< The events that went to all its subscribers, counted once for them all.
  Handler::Call call = nullptr;  ///< With `state`, the handler of Shape::one.
  Handler::State state{};
  Shape shape = Shape::other;
};

/// The part of a bus that publishing to a lone subscriber needs. It is in a header because a call into the
/// library would cost nearly as much as all the rest.
class BusFront {
 public:
  void publish(Topic handle, Event& event) {
    if (handle.bus_ != first_bits_) [[unlikely]]
      reject_topic();
    TopicFront& topic = *handle.front_;
    event.topic = topic.name;
    if (topic.shape != TopicFront::Shape::one || duties_ || cause_.topic)
      return publish_otherwise(topic, event);
    cause_.topic = topic.record;
    ++topic.walks;
    try {
      topic.call(topic.state, event);
    } catch (...) {
      keep_exception();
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
    TopicRecord* topic = nullptr;
    TraceId event = 0;
    TraceId sub = 0;
  };

  [[noreturn]] static void reject_topic();
  void publish_otherwise(TopicFront& topic, const Event& event);
  void keep_exception();

  std::uint64_t first_bits_ = 0;  ///< Handles count up from here.

  std::uint8_t duties_ = 0;
  Cause cause_;  ///< Its topic is null when no handler is running.
};

}  // namespace waydown::detail
