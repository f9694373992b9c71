#include "core/proof/diagram/tagged_table.hpp"

#include <gmock/gmock.h>

#include <new>

namespace waydown::proof {
namespace {

/// A table of these cannot grow while `memory_is_full`.
struct ScarceEntry {
  static inline bool memory_is_full = false;

  ScarceEntry() {
    if (memory_is_full) throw std::bad_alloc();
  }
  explicit ScarceEntry(std::uint32_t value) : number(value) {}
  std::uint32_t hash() const { return number * 0x9E3779B9; }

  std::uint32_t number = 0;
};

// A proof goes on with its diagram after one question has run out of memory.
TEST(TaggedTable, KeepsItsEntriesWhenItCannotGrow) {
  TaggedTable<ScarceEntry> table;
  const auto has = [&](std::uint32_t number) {
    return table.find(ScarceEntry(number).hash(), [&](const ScarceEntry& e) { return e.number == number; }) !=
           nullptr;
  };
  int failures = 0;
  for (std::uint32_t number = 0; number < 100; ++number) {
    ScarceEntry::memory_is_full = true;
    try {
      table.add(ScarceEntry(number));
    } catch (const std::bad_alloc&) {
      ++failures;
      ASSERT_FALSE(has(number));
      ScarceEntry::memory_is_full = false;
      table.add(ScarceEntry(number));
    }
    for (std::uint32_t kept = 0; kept <= number; ++kept) ASSERT_TRUE(has(kept)) << kept << " of " << number;
  }
  EXPECT_GT(failures, 1);
}

}  // namespace
}  // namespace waydown::proof
