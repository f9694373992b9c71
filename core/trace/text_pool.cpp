#include "core/trace/text_pool.hpp"

#include <algorithm>

namespace waydown::trace {

Text TextPool::add(std::string_view text) {
  if (text.empty()) return Text::empty;
  Index& index = known_.entry(detail::hash_of_text(text), [&](Index other) { return views_[other] == text; });
  if (index == none) {
    views_.push_back(store(text));
    index = static_cast<Index>(views_.size() - 1);
  }
  return Text{index};
}

std::string_view TextPool::store(std::string_view text) {
  constexpr std::size_t block_bytes = std::size_t{64} << 10;
  if (blocks_.empty() || blocks_.back().capacity() - blocks_.back().size() < text.size()) {
    blocks_.emplace_back().reserve(std::max(block_bytes, text.size()));
  }
  std::string& block = blocks_.back();
  block += text;
  return std::string_view(block).substr(block.size() - text.size());
}

}  // namespace waydown::trace
