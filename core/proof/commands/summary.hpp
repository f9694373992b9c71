#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/proof/commands/commands.hpp"

namespace waydown::proof {

/// A room with things to push has a region for each tile, and thousands of states that matter to nothing
/// else. Its summary is one region and one variable, whose values are the states that differ from outside.
struct Summary {
  std::uint32_t variable = 0;
  Indexes positions;  ///< the variables that it replaces
  Indexes sizes;      ///< of these
  /// By spot from `first_spot` on, the player's place in the room, from 1. Outside is place 0.
  Indexes place_of;
  std::uint32_t first_spot = 0;
  std::uint32_t places = 1;
  Indexes values;  ///< by key_of(); UINT32_MAX for a state that no play reaches

  std::size_t key_of(std::uint32_t place, std::span<const Value> position_values) const;
  std::uint32_t place_at(std::uint32_t spot) const {
    return spot - first_spot < place_of.size() ? place_of[spot - first_spot] : 0;
  }
};

/// Summarises the room of each group of `positions` that share tiles. It gives up if one is too large.
/// A summary may take in an earlier one, and any variable below `candidates` that only its room has.
std::vector<Summary> summarise_rooms(Commands& commands, const Indexes& positions, std::uint32_t candidates,
                                     Allowance& allowance);

}  // namespace waydown::proof
