#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/level/geometry.hpp"

// A patrolling monster's route, as letters and as tiles.
namespace waydown::editor {

/// Where the monster is before its first letter and after each, if nothing blocks it.
std::vector<Tile> route_tiles(Tile home, std::string_view route);
/// The letters for a path of neighbouring tiles. A route repeats, so one that does not end where it began
/// is walked back again.
std::string route_along(const std::vector<Tile>& path);

}  // namespace waydown::editor
