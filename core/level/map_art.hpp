#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "core/base/files.hpp"
#include "core/level/geometry.hpp"

namespace waydown {

/// How one of another editor's maps looks, in that map's pixels. It names images, and holds none.
struct MapPicture {
  struct Area {
    float x = 0;
    float y = 0;
    float w = 0;
    float h = 0;
  };

  struct Sheet {
    Path file;
    std::optional<std::uint32_t> clear;  ///< a colour, as 0xRRGGBB, that stands for transparent
  };

  struct Cutout {
    std::shared_ptr<const Sheet> sheet;  ///< none where the map has no picture, so that Waydown's art shows
    Rect part{0, 0, 0, 0};               ///< with no size, the whole sheet
    Area box;                            ///< with no size, as large as the sheet
  };

  /// The diagonal flip comes first.
  enum Flip : std::uint8_t { diagonal = 1, vertical = 2, horizontal = 4 };

  /// A rectangle of cells. Each is an index into a list of tiles, and 0 is empty.
  struct Patch {
    Rect area;
    std::vector<std::uint16_t> cells;
    std::vector<std::uint8_t> flips;  ///< empty when no cell is flipped
  };

  /// A picture that is not bound to a grid.
  struct Stamp {
    Cutout cutout;
    std::uint8_t flips = 0;
    float opacity = 1;
    float degrees = 0;  ///< clockwise, about the pivot
    float pivot_x = 0;
    float pivot_y = 0;
    int entity = -1;  ///< which of the map's objects it shows
  };

  struct Layer {
    Area first_cell;
    std::uint32_t tint = 0xFFFFFF;
    float opacity = 1;
    std::vector<Patch> patches;
    std::vector<Stamp> stamps;
  };

  std::optional<std::uint32_t> background;
  std::vector<Cutout> tiles;  ///< each box is relative to its cell
  std::vector<Layer> layers;  ///< from the bottom
};

/// The pictures of the maps that a level was made from.
struct MapArt {
  struct Map {
    std::shared_ptr<const MapPicture> picture;
    Rect area;               ///< in the level
    MapPicture::Area first;  ///< the pixels that the first tile of `area` covers
    std::vector<bool> live;  ///< for each of its objects, whether its Figure is live
  };

  struct Figure {
    MapPicture::Stamp stamp;
    MapPicture::Area first;  ///< the pixels that the object's first tile covers
    bool live = false;       ///< it can move or change, so it is not part of its map's picture
  };

  std::vector<Map> maps;
  std::unordered_map<std::string, Figure> objects;  ///< by id
  /// Ids of what is no thing in the game: an unknown zone, or a part that Waydown made, such as a warp's end.
  std::unordered_set<std::string> unseen;
  std::vector<std::shared_ptr<const MapPicture::Sheet>> sheets;  ///< all that can be seen, each file once
};

}  // namespace waydown
