#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

#include "core/import/reading.hpp"

namespace waydown::import {

/// Before version 0.8 an entity's size and pivot are only in its definition.
struct EntityShape {
  Point size;
  Point pivot;
  bool keeps_proportions = true;  ///< of its picture
};

struct LdtkTileset {
  std::string name;
  std::shared_ptr<const MapPicture::Sheet> sheet;
  int tile_size = 0;
  std::map<int, TileKind> tiles;  ///< those with tags or data
};

/// What an LDtk project says once for all its levels.
class LdtkDefinitions {
 public:
  LdtkDefinitions(JsonValue project, Reading& reading);
  std::shared_ptr<const MapPicture::Sheet> sheet_at(JsonValue path) const;

  double default_grid = 0;
  std::map<std::string, EntityShape> shapes;
  std::map<std::string, std::map<int, TileKind>> values;  ///< of each integer grid
  std::map<int, LdtkTileset> tilesets;
  std::set<int> followed;  ///< the integer grids from which other layers take their tiles

 private:
  void read_values(JsonValue layer);
  void read_tileset(JsonValue value);

  Reading& reading_;
};

double ldtk_length(JsonValue value);
double ldtk_length(JsonValue owner, std::string_view name, double otherwise);
/// A length in an image.
int ldtk_pixels(double length);
Point ldtk_pair(JsonValue value);
void for_each_of(JsonValue owner, std::string_view list, const std::function<void(JsonValue)>& visit);

}  // namespace waydown::import
