#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace waydown::proof {

/// A hash table of entries that have `std::uint32_t hash()`. Most looks into a diagram's tables find nothing,
/// and the tables outgrow the processor's cache. A byte for each slot, kept apart, answers those from it.
template <class Entry>
class TaggedTable {
 public:
  /// Null if `same` accepts none.
  template <class Same>
  const Entry* find(std::uint32_t hash, const Same& same) const {
    if (size_ == 0) return nullptr;
    __builtin_prefetch(&entries_[hash & mask_]);  // for a match, or else for the add() that follows
    for (std::size_t at = hash & mask_; tags_[at] != 0; at = (at + 1) & mask_) {
      if (tags_[at] == tag_of(hash) && same(entries_[at])) return &entries_[at];
    }
    return nullptr;
  }

  /// If it throws std::bad_alloc, the table is as it was.
  void add(const Entry& entry) {
    if ((size_ + 1) * 4 > mask_ * 3) grow();
    put(entry);
    ++size_;
  }

 private:
  static std::uint8_t tag_of(std::uint32_t hash) { return hash >> 25 | 0x80; }

  void put(const Entry& entry) {
    const std::uint32_t hash = entry.hash();
    std::size_t at = hash & mask_;
    while (tags_[at] != 0) at = (at + 1) & mask_;
    tags_[at] = tag_of(hash);
    entries_[at] = entry;
  }

  [[gnu::noinline]] void grow() {
    constexpr std::size_t first_slots = 16;
    const std::size_t slots = tags_.empty() ? first_slots : tags_.size() * 2;
    std::vector<std::uint8_t> tags(slots);
    auto entries = std::make_unique_for_overwrite<Entry[]>(slots);
    tags.swap(tags_);
    entries.swap(entries_);
    mask_ = slots - 1;
    for (std::size_t at = 0; at < tags.size(); ++at) {
      if (tags[at] != 0) put(entries[at]);
    }
  }

  std::vector<std::uint8_t> tags_;  ///< 0 for a free slot
  std::unique_ptr<Entry[]> entries_;
  std::size_t mask_ = 0;
  std::size_t size_ = 0;
};

}  // namespace waydown::proof
