#pragma once

#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <string_view>
#include <utility>
#include <vector>

namespace waydown::detail {

inline std::uint32_t hash_of(std::initializer_list<std::uint32_t> parts) {
  std::uint64_t hash = 0;
  for (const std::uint32_t part : parts) hash = ((hash ^ hash >> 29) + part + 1) * 0x9E3779B97F4A7C15U;
  return static_cast<std::uint32_t>(hash >> 32);
}

/// For short names. std::hash is a call, and takes the last seven bytes one by one.
inline std::uint32_t hash_of_text(std::string_view text) {
  std::uint64_t hash = text.size();
  const auto mix = [&](std::size_t at, auto word) {
    std::memcpy(&word, text.data() + at, sizeof word);
    hash = ((hash ^ hash >> 29) + word) * 0x9E3779B97F4A7C15U;
  };
  const auto mix_all = [&](auto word) {
    for (std::size_t at = 0; at + sizeof word < text.size(); at += sizeof word) mix(at, word);
    mix(text.size() - sizeof word, word);
  };
  if (text.size() >= 8) {
    mix_all(std::uint64_t());
  } else if (text.size() >= 4) {
    mix_all(std::uint32_t());
  } else if (!text.empty()) {
    mix_all(std::uint8_t());
  }
  return hash_of({static_cast<std::uint32_t>(hash >> 32)});
}

/// A hash set of places in some list. The keys stay in that list, so an entry costs eight bytes.
class IndexSet {
 public:
  using Index = std::uint32_t;
  static constexpr Index none = UINT32_MAX;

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

  /// For a key that is not in the set.
  void add(std::uint32_t hash, Index index) {
    entry(hash, [](Index) { return false; }) = index;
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

}  // namespace waydown::detail
