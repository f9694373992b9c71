#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <memory>
#include <vector>

#include "core/base/system/memory.hpp"

namespace waydown::proof {

/// Rows of equal width, in pages. Unlike a vector it never holds two copies while it grows, and rows stay
/// put.
template <class T>
class Rows {
 public:
  explicit Rows(std::size_t width)
      : width_(width),
        page_bits_(std::bit_width(std::max<std::size_t>(1, page_bytes / sizeof(T) / width)) - 1) {}

  std::size_t size() const { return size_; }
  T* operator[](std::size_t row) const {
    return pages_[row >> page_bits_] + (row & ((std::size_t{1} << page_bits_) - 1)) * width_;
  }
  /// The new row, not yet filled in.
  T* add() {
    if (size_ >> page_bits_ == pages_.size()) add_pages();
    return (*this)[size_++];
  }

 private:
  static constexpr std::size_t page_bytes = std::size_t{1} << 17;

  /// The first page comes alone, since most searches are small.
  [[gnu::noinline]] void add_pages() {
    const std::size_t items = width_ << page_bits_;
    const std::size_t count =
        pages_.empty() ? 1 : std::max<std::size_t>(1, system::large_page / sizeof(T) / items);
    T* block = static_cast<T*>(blocks_.emplace_back(system::zeroed_memory(count * items * sizeof(T))).get());
    for (std::size_t page = 0; page < count; ++page) pages_.push_back(block + page * items);
  }

  std::size_t width_;
  std::size_t page_bits_;
  std::size_t size_ = 0;
  std::vector<T*> pages_;
  std::vector<std::shared_ptr<void>> blocks_;
};

}  // namespace waydown::proof
