#pragma once

#include <cstdint>
#include <initializer_list>
#include <utility>
#include <vector>

namespace waydown::trace {

/// A place in one of a trace's lists.
using Index = std::uint32_t;
/// No such item; as the number of a record, "never". It is greater than any real index.
constexpr Index none = UINT32_MAX;

inline std::uint32_t hash_of(std::initializer_list<std::uint32_t> parts) {
  std::uint64_t hash = 0;
  for (const std::uint32_t part : parts) hash = ((hash ^ hash >> 29) + part + 1) * 0x9E3779B97F4A7C15U;
  return static_cast<std::uint32_t>(hash >> 32);
}

/// A hash set of places in some list. The keys stay in that list, so an entry costs eight bytes.
class IndexSet {
 public:
  /// The entry that `same` accepts. If there is no such entry this gives `none`, which the caller must
  /// replace.
  template <class Same>
  Index& entry(std::uint32_t hash, Same same) {
    if (used_ * 4 >= slots_.size() * 3) grow();
    Slot& slot = slots_[place(hash, same)];
    if (slot.index == none) ++used_;
    slot.hash = hash;
    return slot.index;
  }

  template <class Same>
  Index find(std::uint32_t hash, Same same) const {
    return slots_.empty() ? none : slots_[place(hash, same)].index;
  }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    Index index = none;
  };

  template <class Same>
  std::size_t place(std::uint32_t hash, Same same) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = hash & mask;
    while (slots_[at].index != none && (slots_[at].hash != hash || !same(slots_[at].index))) {
      at = (at + 1) & mask;
    }
    return at;
  }

  void grow() {
    const auto old = std::exchange(slots_, std::vector<Slot>(slots_.empty() ? 64 : slots_.size() * 2));
    for (const Slot& slot : old) {
      if (slot.index != none) slots_[place(slot.hash, [](Index) { return false; })] = slot;
    }
  }

  std::vector<Slot> slots_;
  std::size_t used_ = 0;
};

}  // namespace waydown::trace
