#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/files.hpp"
#include "core/level/level.hpp"

namespace waydown::import {

/// The tileset of an export: a row of square tiles, floor and then wall.
struct ExportTileset {
  std::string image;  ///< its file, relative to the map
  int tile_pixels = 16;
  /// That engine's importer goes by class and shape alone, so rooms and hallways give up their own classes.
  bool for_godot_3 = false;
};

/// The level as a Tiled map in JSON, to be saved as `map`, to which its types files are relative. Importing
/// that gives the same level, also after Tiled has saved it.
Result<std::string> tiled_map_text(const Level& level, const ExportTileset& tileset,
                                   const Path& map = "export.tmj");

/// The properties that say what Tiled has no words for.
namespace exported {

/// On the map: the level format's version. It marks the map as Waydown's.
inline constexpr std::string_view version = "waydown";
/// On the map: `tiles` spelled out every tile, so the tile layer is all that is needed of it.
inline constexpr std::string_view whole_rows = "waydown_whole_rows";
/// On an object: its position in Tiled means nothing.
inline constexpr std::string_view placeless = "waydown_placeless";
/// A JSON object of the fields that no Tiled property could hold exactly.
inline constexpr std::string_view more = "waydown_more";

/// Godot's importers make a solid body of every shape, unless it has this class, or this property says so.
inline constexpr std::string_view area_class = "area";
inline constexpr std::string_view godot_node = "godot_node_type";

/// The fields whose property is JSON text.
constexpr bool holds_json(std::string_view name) {
  return name == "on" || name == "messages" || name == "props" || name == "via" || name == "tiles" ||
         name == "art" || name == "types";
}

/// Changes as few of the level's `tiles` as it takes for its floor to be these rows of '.' and '#'.
void patch_tiles(Level& level, const std::vector<std::string>& floor);

}  // namespace exported
}  // namespace waydown::import
