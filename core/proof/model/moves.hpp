#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/level/types/term.hpp"

namespace waydown::proof {

inline constexpr std::string_view turn_letters = "UDLRW";
inline constexpr std::size_t move_count = turn_letters.size();
inline constexpr std::size_t wait_move = 4;
inline constexpr std::array<Direction, move_count> move_directions = {
    Direction::up, Direction::down, Direction::left, Direction::right, Direction::none};

constexpr std::size_t opposite_of(std::size_t step) { return step ^ 1; }

/// A move from a state or a spot, in one number.
struct Edge {
  static constexpr std::uint32_t none = UINT32_MAX;

  static std::uint32_t of(std::uint32_t from, std::size_t move) {
    return from << 3 | static_cast<std::uint32_t>(move);
  }
  static std::uint32_t from(std::uint32_t edge) { return edge >> 3; }
  static std::size_t move(std::uint32_t edge) { return edge & 7; }
};

}  // namespace waydown::proof
