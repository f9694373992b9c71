#pragma once

#include <compare>
#include <cstddef>
#include <iterator>

namespace waydown {

/// A read-only iterator over any list that has `operator[]`.
template <class List, class T>
class IndexIterator {
 public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = T;
  using difference_type = std::ptrdiff_t;
  using pointer = const T*;
  using reference = const T&;

  IndexIterator() = default;
  IndexIterator(const List* list, std::size_t index) : list_(list), index_(index) {}
  const T& operator*() const { return (*list_)[index_]; }
  const T* operator->() const { return &**this; }
  const T& operator[](difference_type n) const { return *(*this + n); }
  IndexIterator operator+(difference_type n) const { return {list_, index_ + static_cast<std::size_t>(n)}; }
  IndexIterator operator-(difference_type n) const { return *this + -n; }
  friend IndexIterator operator+(difference_type n, IndexIterator at) { return at + n; }
  difference_type operator-(IndexIterator other) const {
    return static_cast<difference_type>(index_ - other.index_);
  }
  IndexIterator& operator+=(difference_type n) { return *this = *this + n; }
  IndexIterator& operator-=(difference_type n) { return *this = *this - n; }
  IndexIterator& operator++() { return *this += 1; }
  IndexIterator& operator--() { return *this -= 1; }
  IndexIterator operator++(int) { return {list_, index_++}; }
  IndexIterator operator--(int) { return {list_, index_--}; }
  bool operator==(IndexIterator other) const { return index_ == other.index_; }
  std::strong_ordering operator<=>(IndexIterator other) const { return index_ <=> other.index_; }

 private:
  const List* list_ = nullptr;
  std::size_t index_ = 0;
};

}  // namespace waydown
