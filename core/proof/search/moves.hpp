#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "core/play/rules/turn.hpp"
#include "core/proof/model/machine.hpp"

namespace waydown::proof {

inline constexpr std::string_view turn_letters = "UDLRW";
inline constexpr std::size_t move_count = turn_letters.size();
inline constexpr std::array<Tile, move_count> move_steps = {
    play::step_of('U'), play::step_of('D'), play::step_of('L'), play::step_of('R'), play::step_of('W')};

/// A step into a wall is the same turn as a wait, and a wait does nothing unless something hears the tick.
inline bool is_worth_trying(const Machine& machine, Tile player, std::size_t move) {
  return turn_letters[move] == 'W' ? machine.waiting_matters() : machine.is_floor(player + move_steps[move]);
}

}  // namespace waydown::proof
