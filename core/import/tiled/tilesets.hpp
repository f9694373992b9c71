#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "core/import/tiled/node.hpp"

namespace waydown::import {

/// What a tileset says of one tile.
struct TileDetails {
  std::string kind;
  std::string image;
  Point size;
  SourceFields fields;
  bool solid = false;  ///< it has collision shapes, or a property that says so
};

struct Tileset {
  std::string name;
  Point tile_size;
  Point alignment{0, 1};  ///< the part of a tile object that its x and y give; bottom left unless set
  Point offset;
  std::map<std::uint32_t, TileDetails> tiles;
};

struct TileLookup {
  const Tileset& tileset;
  const TileDetails& details;
  std::uint32_t index;

  std::string id() const { return tileset.name + ":" + std::to_string(index); }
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
  explicit TilesetReader(Reading& reading) : reading_(reading) {}
  void add(const TiledNode& entry, TilesetList& list);

 private:
  Reading& reading_;
  std::map<Path, std::shared_ptr<const Tileset>> files_;
};

}  // namespace waydown::import
