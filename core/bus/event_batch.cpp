#include "core/bus/event_batch.hpp"

#include <algorithm>

namespace waydown::detail {

std::string_view EventBatch::keep(std::string_view text) {
  constexpr std::size_t page_size = 4096;
  while (page_ < pages_.size() && pages_[page_].capacity() - pages_[page_].size() < text.size()) ++page_;
  if (page_ == pages_.size()) pages_.emplace_back().reserve(std::max(page_size, 2 * text.size()));
  std::vector<char>& page = pages_[page_];
  page.insert(page.end(), text.begin(), text.end());
  return {page.data() + page.size() - text.size(), text.size()};
}

void EventBatch::push(TopicRecord& topic, Payload payload, const PublishOptions& options, TraceId trace_id) {
  const std::size_t first = fields_.size();
  for (const Field& field : payload) {
    const auto* text = std::get_if<std::string_view>(&field.value.variant());
    fields_.push_back({keep(field.name), text ? keep(*text) : field.value});
  }
  items_.push_back({&topic, options, trace_id, first, payload.size()});
}

void EventBatch::clear() {
  items_.clear();
  fields_.clear();
  for (std::size_t page = 0; page <= page_ && page < pages_.size(); ++page) pages_[page].clear();
  page_ = 0;
}

}  // namespace waydown::detail
