#pragma once

#include <cstddef>
#include <stdexcept>

#include "core/base/index_iterator.hpp"
#include "core/bus/block_list.hpp"

namespace waydown::trace {

/// A list that only grows, and whose items never move.
template <class T>
class GrowingList : public detail::BlockList<T, 4096> {
 public:
  using Iterator = IndexIterator<GrowingList, T>;
  using value_type = T;
  using const_iterator = Iterator;

  bool empty() const { return this->size() == 0; }
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, this->size()}; }
  T& back() { return (*this)[this->size() - 1]; }
  const T& back() const { return (*this)[this->size() - 1]; }
  const T& at(std::size_t index) const {
    if (index >= this->size()) throw std::out_of_range("no such item in the trace");
    return (*this)[index];
  }

  void grow_to(std::size_t size) {
    while (this->size() < size) this->push_back({});
  }
};

}  // namespace waydown::trace
