#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <memory>
#include <utility>
#include <vector>

#include "core/base/index_iterator.hpp"

namespace waydown {

/// A list that is a value, yet cheap to copy: copies share their chunks until one of them is changed.
/// A copy may be read on another thread while the original is edited.
template <class T>
class SharedList {
 public:
  static constexpr std::size_t chunk_size = 64;

  using Iterator = IndexIterator<SharedList, T>;
  using value_type = T;
  using const_iterator = Iterator;

  SharedList() = default;
  SharedList(std::initializer_list<T> items) {
    for (const T& item : items) push_back(item);
  }

  std::size_t size() const {
    return empty() ? 0 : (chunks_.size() - 1) * chunk_size + chunks_.back()->size();
  }
  bool empty() const { return chunks_.empty(); }
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, size()}; }
  const T& operator[](std::size_t index) const { return *(*chunks_[index / chunk_size])[index % chunk_size]; }

  /// The item, for changing. The reference must not be used after this list is copied.
  T& edit(std::size_t index) { return unshare(unshare(chunks_[index / chunk_size])[index % chunk_size]); }

  void push_back(T item) { append(std::make_shared<T>(std::move(item))); }

  /// Removes the items that `doomed` picks. The others are not copied.
  template <class Predicate>
  void erase_if(Predicate doomed) {
    SharedList kept;
    for (const auto& chunk : chunks_) {
      const std::size_t before = kept.size();
      for (const auto& item : *chunk) {
        if (!doomed(std::as_const(*item))) kept.append(item);
      }
      if (before % chunk_size == 0 && kept.size() - before == chunk->size()) kept.chunks_.back() = chunk;
    }
    *this = std::move(kept);
  }

  /// Calls `changed(index)` for each index where the lists may differ, those past the end of either included.
  /// It costs little where they share, so caches can follow an edit of a large level.
  template <class Visitor>
  void for_each_change(const SharedList& other, Visitor changed) const {
    const std::size_t common = std::min(size(), other.size());
    for (std::size_t first = 0; first < common; first += chunk_size) {
      if (chunks_[first / chunk_size] == other.chunks_[first / chunk_size]) continue;
      for (std::size_t i = first; i < std::min(common, first + chunk_size); ++i) {
        if (&(*this)[i] != &other[i]) changed(i);
      }
    }
    for (std::size_t i = common; i < std::max(size(), other.size()); ++i) changed(i);
  }

  bool operator==(const SharedList& other) const {
    bool same = size() == other.size();
    if (same) for_each_change(other, [&](std::size_t i) { same = same && (*this)[i] == other[i]; });
    return same;
  }

 private:
  using Chunk = std::vector<std::shared_ptr<T>>;

  template <class U>
  static U& unshare(std::shared_ptr<U>& shared) {
    if (shared.use_count() > 1) shared = std::make_shared<U>(*shared);
    return *shared;
  }

  void append(std::shared_ptr<T> item) {
    if (size() % chunk_size == 0) chunks_.push_back(std::make_shared<Chunk>());
    unshare(chunks_.back()).push_back(std::move(item));
  }

  std::vector<std::shared_ptr<Chunk>> chunks_;
};

}  // namespace waydown
