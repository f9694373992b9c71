#pragma once

#include <unordered_set>

#include "core/import/convert/conversion.hpp"

// A map that Waydown exported comes back as the level that it was, with what has since been changed in Tiled.
namespace waydown::import {

bool is_exported(const SourceLevel& source);
/// Restores the level's own fields, and the rooms, hallways and objects that are in Waydown's own terms, and
/// returns their entities.
std::unordered_set<const SourceEntity*> restore_entities(Conversion& conversion);
/// Makes the level's `tiles` such that the floor is as the tile layers show it.
void restore_level(Conversion& conversion);

}  // namespace waydown::import
