#pragma once

#include "core/import/dungeon.hpp"
#include "core/import/side/side_file.hpp"

namespace waydown::import {

/// What to write in the side file so that the map gives `after` where it gave `before`. The error says why a
/// change is one for the map's own editor.
Result<SideEdits> side_edits_for(const SideFile& side, const Dungeon& dungeon, const Level& before,
                                 const Level& after);

/// The place for a start or a goal that is put on this tile: the object there, or else the tile.
std::string place_for_end(const Dungeon& dungeon, Tile tile);
/// Makes `place` the dungeon's "start" or "goal", or with none takes that away. Other dungeons keep theirs.
SideEdit end_edit(const SideFile& side, const Dungeon& dungeon, const std::string& section,
                  const std::string& place);

}  // namespace waydown::import
