#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "waydown/bus.hpp"

namespace waydown::detail {

struct TopicRecord;

/// Events that wait, with copies of their payloads. It keeps its memory, so a warm queue allocates nothing.
class EventBatch {
 public:
  /// An event's own id or, while it is deferred and so has none, the event and handler that deferred it.
  struct TraceIds {
    TraceId event = 0;
    TraceId sub = 0;
  };
  struct Item {
    TopicRecord* topic;
    PublishOptions options;
    TraceIds trace;
    void* object;
    std::size_t first_field;
    std::size_t field_count;
  };

  /// A typed event's `object` is moved from.
  void push(TopicRecord& topic, Payload payload, const PublishOptions& options, void* object, TraceIds trace);
  /// Destructors may call the bus, so the typed events that have one are handed over to be destroyed later.
  void clear(std::vector<Held>& to_release);
  std::vector<Item>& items() { return items_; }
  /// Valid until the next push().
  Payload payload(const Item& item) const {
    return Payload(fields_.data() + item.first_field, item.field_count);
  }

 private:
  char* allot(std::size_t size, std::size_t alignment);
  std::string_view keep(std::string_view text);
  void* keep(const EventType& type, void* object);

  std::vector<Item> items_;
  std::vector<Field> fields_;
  std::vector<Held> objects_;
  std::vector<std::vector<char>> pages_;  ///< None ever grows past its capacity, so text stays where it is.
  std::size_t page_ = 0;
};

}  // namespace waydown::detail
