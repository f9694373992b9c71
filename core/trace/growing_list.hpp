#pragma once

#include <cstddef>
#include <stdexcept>
#include <utility>
#include <vector>

#include "core/base/index_iterator.hpp"

namespace waydown::trace {

/// A list that only grows, and whose items never move. Unlike std::deque it has large blocks of a power of
/// two, so a million records cost few allocations and indexing needs no division.
template <class T>
class GrowingList {
 public:
  using Iterator = IndexIterator<GrowingList, T>;
  using value_type = T;
  using const_iterator = Iterator;

  GrowingList() = default;
  GrowingList(GrowingList&& other) noexcept { *this = std::move(other); }
  GrowingList& operator=(GrowingList&& other) noexcept {
    blocks_.swap(other.blocks_);
    std::swap(size_, other.size_);
    return *this;
  }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, size_}; }
  T& operator[](std::size_t index) { return blocks_[index / block_size][index % block_size]; }
  const T& operator[](std::size_t index) const { return blocks_[index / block_size][index % block_size]; }
  T& back() { return (*this)[size_ - 1]; }
  const T& back() const { return (*this)[size_ - 1]; }
  const T& at(std::size_t index) const {
    if (index >= size_) throw std::out_of_range("no such item in the trace");
    return (*this)[index];
  }

  T& push_back(T item) {
    if (size_ % block_size == 0) blocks_.emplace_back().reserve(block_size);
    ++size_;
    return blocks_.back().emplace_back(std::move(item));
  }
  void grow_to(std::size_t size) {
    while (size_ < size) push_back({});
  }

 private:
  static constexpr std::size_t block_size = 4096;

  std::vector<std::vector<T>> blocks_;
  std::size_t size_ = 0;
};

}  // namespace waydown::trace
