#pragma once

#include <unordered_map>

#include "editor/art/image.hpp"
#include "editor/art/scene.hpp"

namespace waydown::art {

/// The colour of solid rock, far from any floor.
constexpr Color rock_color = rgb(0x151824);

/// `area` and the tiles round it: a tile's picture depends on its eight neighbours.
constexpr Rect with_neighbours(Rect area) { return {area.x - 1, area.y - 1, area.w + 2, area.h + 2}; }

/// The floor and the walls round it. For a level too large to be seen whole, or with no floor, all of it.
Rect drawn_area(const Level& level);

/// Paints floors, and walls that join up, at one size.
class Terrain {
 public:
  explicit Terrain(int tile_size) : tile_size_(tile_size) {}
  int tile_size() const { return tile_size_; }

  /// The picture of the tiles in `window`.
  Image paint(const Scene& scene, Rect window);

 private:
  int tile_size_;
  std::unordered_map<unsigned, Image> tiles_;  ///< each kind of tile met so far
};

}  // namespace waydown::art
