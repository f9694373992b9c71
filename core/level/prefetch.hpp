#pragma once

#include <cstddef>
#include <type_traits>

#include "core/level/level.hpp"

namespace waydown {

/// For a walk that has come to `index`: asks the processor for the next items, and for what they point to. On
/// a large level, each would otherwise keep the walk waiting for memory. GCC drops a call that only
/// prefetches, unless it is inlined first.
template <class Item>
[[gnu::always_inline]] inline void prefetch_after(const SharedList<Item>& list, std::size_t index) {
  constexpr std::size_t ahead = 4;
  constexpr std::size_t cache_line = 64;
  if (index + 2 * ahead >= list.size()) return;
  const auto* later = reinterpret_cast<const char*>(&list[index + 2 * ahead]);
  for (std::size_t offset = 0; offset < sizeof(Item); offset += cache_line)
    __builtin_prefetch(later + offset);
  const Item& next = list[index + ahead];
  __builtin_prefetch(next.id.data());
  if constexpr (std::is_same_v<Item, Object>) {
    if (!next.fields.empty()) __builtin_prefetch(next.fields.data());
    if (!next.on.empty()) __builtin_prefetch(next.on.data());
  }
}

template <class Item, class Visit>
void for_each_prefetched(const SharedList<Item>& list, Visit visit) {
  for (std::size_t i = 0; i < list.size(); ++i) {
    prefetch_after(list, i);
    visit(list[i]);
  }
}

}  // namespace waydown
