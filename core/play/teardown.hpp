#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace waydown::play {

/// How the game cleans its bus between levels. Only `scoped` is right; the others are classic faults.
enum class Teardown : std::uint8_t { scoped, none, new_bus, flush_objects };

inline constexpr std::array<std::string_view, 4> teardown_names = {"scoped", "none", "new-bus",
                                                                   "flush-objects"};

constexpr std::string_view name_of(Teardown how) { return teardown_names[static_cast<std::size_t>(how)]; }

}  // namespace waydown::play
