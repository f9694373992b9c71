#pragma once

#include <string>
#include <vector>

#include "core/import/tiled/objects.hpp"

namespace waydown::import {

/// What the maps of one game share, so that each tileset and template is read once.
struct TiledProject {
  explicit TiledProject(Reading& shared) : reading(shared) {}

  /// A map, as XML or JSON.
  SourceLevel read_map(const Path& file, std::string text);
  /// The maps that a .world file lists or matches, each with its place.
  std::vector<SourceLevel> read_world(JsonValue world);

  Reading& reading;
  TiledClasses classes{reading};
  TilesetReader tilesets{reading, classes};
  TiledObjects objects{reading, classes, tilesets};
};

}  // namespace waydown::import
