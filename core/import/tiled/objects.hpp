#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/import/tiled/tilesets.hpp"

namespace waydown::import {

/// Reads the objects of maps. An object takes what it leaves out from its template, then from its tile, and
/// then from its class.
class TiledObjects {
 public:
  struct Object {
    SourceEntity entity;
    std::optional<MapPicture::Stamp> stamp;
  };
  struct Setting {
    const TilesetList& tilesets;
    Point offset;                         ///< of its layer and groups
    std::optional<Point> isometric_cell;  ///< in an isometric map
  };

  TiledObjects(Reading& reading, const TiledClasses& classes, TilesetReader& tilesets)
      : reading_(reading), classes_(classes), tileset_reader_(tilesets) {}

  Object read(const TiledNode& node, const Setting& setting);

 private:
  struct Traits {
    SourceEntity entity;
    Point size;
    double rotation = 0;
    double opacity = 1;
    std::vector<Point> outline;  ///< of a polygon or polyline
    bool round = false;
    std::uint32_t tile = 0;  ///< with its flags
    const TilesetList* tilesets = nullptr;
  };
  struct Template {
    TilesetList tilesets;
    Traits traits;
  };

  void overlay(Traits& traits, const TiledNode& node, const TilesetList& tilesets) const;
  /// Returns the box of its picture, relative to its x and y.
  static Box apply_tile(Traits& traits, const TileLookup& tile);
  const Traits& template_at(const Path& path);

  Reading& reading_;
  const TiledClasses& classes_;
  TilesetReader& tileset_reader_;
  std::map<Path, Template> templates_;
};

}  // namespace waydown::import
