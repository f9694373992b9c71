#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "core/import/tiled/classes.hpp"

namespace waydown::import {

/// What a tileset says of one tile.
struct TileDetails {
  std::string kind;
  std::string image;          ///< as written, in a collection of images
  MapPicture::Cutout cutout;  ///< of that image
  Point size;
  SourceFields fields;
  std::vector<Box> shapes;  ///< the boxes around its collision shapes
  std::vector<std::string> terrain;

  /// A property wins over collision shapes.
  bool solid() const { return says_solid(fields).value_or(!shapes.empty()); }
};

struct Tileset {
  std::string name;
  Point tile_size;
  Point alignment{0, 1};  ///< the part of a tile object that its x and y give; bottom left unless set
  Point offset;
  std::map<std::uint32_t, TileDetails> tiles;

  std::shared_ptr<const MapPicture::Sheet> sheet;
  int columns = 0;
  int margin = 0;
  int spacing = 0;
  bool fits_grid = false;  ///< its tiles are drawn at the size of the map's cells
};

struct TileLookup {
  const Tileset& tileset;
  const TileDetails& details;
  std::uint32_t index;

  std::string id() const { return tileset.name + ":" + std::to_string(index); }
  Point size() const { return details.size.x > 0 ? details.size : tileset.tile_size; }
  /// Its box is left to the caller.
  MapPicture::Cutout cutout() const;
};

/// The tilesets of one map or template, by their first global id.
class TilesetList {
 public:
  void add(std::uint32_t first_id, std::shared_ptr<const Tileset> tileset) {
    list_[first_id] = std::move(tileset);
  }
  /// `id` has no flags.
  TileLookup find(std::uint32_t id) const;

 private:
  std::map<std::uint32_t, std::shared_ptr<const Tileset>> list_;
};

/// Reads the tilesets that maps and templates name, each file once.
class TilesetReader {
 public:
  TilesetReader(Reading& reading, const TiledClasses& classes) : reading_(reading), classes_(classes) {}
  void add(const TiledNode& entry, TilesetList& list);

 private:
  TileDetails tile_details(const TiledNode& tile) const;
  std::shared_ptr<const Tileset> read_tileset(const TiledNode& node) const;

  Reading& reading_;
  const TiledClasses& classes_;
  std::map<Path, std::shared_ptr<const Tileset>> files_;
};

/// The image of a tileset, a tile or an image layer. XML has an element for it, and JSON a few fields.
struct TiledImage {
  std::string written;
  Point size;
  std::shared_ptr<const MapPicture::Sheet> sheet;
};
TiledImage image_of(const TiledNode& owner);

}  // namespace waydown::import
