#pragma once

#include <cstddef>
#include <memory>

namespace waydown::system {

inline constexpr std::size_t large_page = std::size_t{2} << 20;

/// For a table that is filled soon and read at random. A large one gets large pages where the system grants
/// them, which spares most page faults and misses in the address cache. It throws std::bad_alloc.
std::shared_ptr<void> zeroed_memory(std::size_t bytes);

}  // namespace waydown::system
