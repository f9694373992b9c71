#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/import/tiled/tilesets.hpp"

namespace waydown::import {

/// Reads the objects of a map. An object takes what it leaves out from its template, and then from its tile.
class TiledObjects {
 public:
  TiledObjects(Reading& reading, TilesetReader& tilesets) : reading_(reading), tileset_reader_(tilesets) {}

  /// `offset` is that of its layer and groups.
  SourceEntity read(const TiledNode& node, const TilesetList& tilesets, const std::string& layer,
                    Point offset);

 private:
  struct Traits {
    SourceEntity entity;
    Point size;
    double rotation = 0;
    std::vector<Point> outline;  ///< of a polygon or polyline
    std::uint32_t tile = 0;      ///< with its flags
    const TilesetList* tilesets = nullptr;
  };
  struct Template {
    TilesetList tilesets;
    Traits traits;
  };

  static void overlay(Traits& traits, const TiledNode& node, const TilesetList& tilesets);
  /// Returns the corner of its picture, relative to its x and y.
  static Point apply_tile(Traits& traits);
  const Traits& template_at(const Path& path);

  Reading& reading_;
  TilesetReader& tileset_reader_;
  std::map<Path, Template> templates_;
};

}  // namespace waydown::import
