#pragma once

#include <cstdint>

#include "core/proof/diagram/tagged_table.hpp"

namespace waydown::proof {

/// Results by two numbers. It forgets nothing: a recursion over a diagram that loses results can take
/// exponential time.
class Memo {
 public:
  static constexpr std::uint32_t absent = UINT32_MAX;

  std::uint32_t find(std::uint32_t a, std::uint32_t b) const {
    const Entry* found = entries_.find(Entry{a, b, 0}.hash(),
                                       [=](const Entry& entry) { return entry.a == a && entry.b == b; });
    return found == nullptr ? absent : found->result;
  }

  std::uint32_t keep(std::uint32_t a, std::uint32_t b, std::uint32_t result) {
    entries_.add({a, b, result});
    return result;
  }

 private:
  struct Entry {
    std::uint32_t a, b, result;

    std::uint32_t hash() const { return (a * 0x9E3779B97F4A7C15 + b * 0xD6E8FEB86659FD93) >> 32; }
  };

  TaggedTable<Entry> entries_;
};

}  // namespace waydown::proof
