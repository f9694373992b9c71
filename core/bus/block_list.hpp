#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace waydown::detail {

/// A list that only grows, and whose items never move. Unlike std::deque it has large blocks of a power of
/// two, so a million items cost few allocations and indexing needs no division.
template <class T, std::size_t block_size>
class BlockList {
 public:
  BlockList() = default;
  BlockList(BlockList&& other) noexcept { *this = std::move(other); }
  BlockList& operator=(BlockList&& other) noexcept {
    blocks_.swap(other.blocks_);
    std::swap(size_, other.size_);
    return *this;
  }

  std::size_t size() const { return size_; }
  T& operator[](std::size_t index) { return blocks_[index / block_size][index % block_size]; }
  const T& operator[](std::size_t index) const { return blocks_[index / block_size][index % block_size]; }

  T& push_back(T item) {
    if (size_ % block_size == 0) blocks_.emplace_back().reserve(block_size);
    ++size_;
    return blocks_.back().emplace_back(std::move(item));
  }

 private:
  std::vector<std::vector<T>> blocks_;
  std::size_t size_ = 0;
};

}  // namespace waydown::detail
