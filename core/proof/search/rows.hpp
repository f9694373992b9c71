#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <memory>
#include <vector>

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
    return pages_[row >> page_bits_].get() + (row & ((std::size_t{1} << page_bits_) - 1)) * width_;
  }
  /// The new row, not yet filled in.
  T* add() {
    if (size_ >> page_bits_ == pages_.size()) {
      pages_.push_back(std::make_unique_for_overwrite<T[]>(width_ << page_bits_));
    }
    return (*this)[size_++];
  }

 private:
  static constexpr std::size_t page_bytes = std::size_t{1} << 20;

  std::size_t width_;
  std::size_t page_bits_;
  std::size_t size_ = 0;
  std::vector<std::unique_ptr<T[]>> pages_;
};

}  // namespace waydown::proof
