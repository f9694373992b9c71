#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace waydown::proof {

/// Results by three numbers, of which the first is never 0. It forgets nothing: a recursion over a diagram
/// that loses results can take exponential time.
class Memo {
 public:
  static constexpr std::uint32_t absent = UINT32_MAX;

  std::uint32_t find(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
    const Entry& entry = entries_[slot_of(a, b, c)];
    return entry.a == 0 ? absent : entry.result;
  }

  std::uint32_t keep(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t result) {
    entries_[slot_of(a, b, c)] = {a, b, c, result};
    if (++size_ * 3 > entries_.size() * 2) {
      for (const Entry& entry : std::exchange(entries_, std::vector<Entry>(entries_.size() * 2))) {
        if (entry.a != 0) entries_[slot_of(entry.a, entry.b, entry.c)] = entry;
      }
    }
    return result;
  }

 private:
  struct Entry {
    std::uint32_t a = 0, b = 0, c = 0, result = 0;
  };

  std::size_t slot_of(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
    const std::uint64_t hash = a * 0x9E3779B97F4A7C15 + b * 0xD6E8FEB86659FD93 + c * 0xC2B2AE3D27D4EB4F;
    const std::size_t mask = entries_.size() - 1;
    for (std::size_t at = (hash >> 32) & mask;; at = (at + 1) & mask) {
      const Entry& entry = entries_[at];
      if (entry.a == 0 || (entry.a == a && entry.b == b && entry.c == c)) return at;
    }
  }

  std::vector<Entry> entries_ = std::vector<Entry>(64);
  std::size_t size_ = 0;
};

}  // namespace waydown::proof
