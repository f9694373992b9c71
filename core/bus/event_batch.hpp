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
  struct Item {
    TopicRecord* topic;
    PublishOptions options;
    TraceId trace_id;
    std::size_t first_field;
    std::size_t field_count;
  };

  void push(TopicRecord& topic, Payload payload, const PublishOptions& options, TraceId trace_id);
  void clear();
  std::vector<Item>& items() { return items_; }
  /// Valid until the next push().
  Payload payload(const Item& item) const {
    return Payload(fields_.data() + item.first_field, item.field_count);
  }

 private:
  std::string_view keep(std::string_view text);

  std::vector<Item> items_;
  std::vector<Field> fields_;
  std::vector<std::vector<char>> pages_;  ///< None ever grows past its capacity, so text stays where it is.
  std::size_t page_ = 0;
};

}  // namespace waydown::detail
