#include "core/bus/event_batch.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "core/bus/bus_core.hpp"

namespace waydown::detail {

char* EventBatch::allot(std::size_t size, std::size_t alignment) {
  constexpr std::size_t page_size = 4096;
  const std::size_t room = size + alignment - 1;
  while (page_ < pages_.size() && pages_[page_].capacity() - pages_[page_].size() < room) ++page_;
  if (page_ == pages_.size()) pages_.emplace_back().reserve(std::max(page_size, 2 * room));
  std::vector<char>& page = pages_[page_];
  const std::size_t padding = -reinterpret_cast<std::uintptr_t>(page.data() + page.size()) & (alignment - 1);
  page.resize(page.size() + padding + size);
  return page.data() + page.size() - size;
}

std::string_view EventBatch::keep(std::string_view text) {
  char* const copy = allot(text.size(), 1);
  return {copy, text.copy(copy, text.size())};
}

void* EventBatch::keep(const EventType& type, void* object) {
  if (type.plain_size) return std::memcpy(allot(type.plain_size, type.alignment), object, type.plain_size);
  return objects_.emplace_back(type.move_to_heap(object)).object;
}

void EventBatch::push(TopicRecord& topic, Payload payload, const PublishOptions& options, void* object,
                      TraceIds trace) {
  const std::size_t first = fields_.size();
  for (const Field& field : payload) {
    const auto* text = std::get_if<std::string_view>(&field.value.variant());
    fields_.push_back({keep(field.name), text ? keep(*text) : field.value});
  }
  // After the fields, which may be views of the object.
  if (object) object = keep(*topic.type, object);
  items_.push_back({&topic, options, trace, object, first, payload.size()});
}

void EventBatch::clear(std::vector<Held>& to_release) {
  to_release.insert(to_release.end(), objects_.begin(), objects_.end());
  objects_.clear();
  items_.clear();
  fields_.clear();
  for (std::size_t page = 0; page <= page_ && page < pages_.size(); ++page) pages_[page].clear();
  page_ = 0;
}

}  // namespace waydown::detail
