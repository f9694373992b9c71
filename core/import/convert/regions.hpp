#pragma once

#include <vector>

#include "core/import/convert/conversion.hpp"

namespace waydown::import {

/// The stretches of floor that hang together, each found when it is first asked for.
class Regions {
 public:
  static constexpr int none = -1;

  explicit Regions(Conversion& conversion)
      : conversion_(conversion),
        classes_(static_cast<std::size_t>(conversion.level.width) * conversion.level.height),
        labels_(classes_.size(), none) {}

  /// Tiles of different classes are never in one region. All begin in class 0. Call it before region_at().
  void set_class(Rect area, std::uint8_t tile_class);
  std::uint8_t class_at(Tile tile) const { return classes_[index_of(tile)]; }
  /// `none` where there is no floor.
  int region_at(Tile from);
  int size_of(int region) const { return sizes_[region]; }

 private:
  std::size_t index_of(Tile tile) const {
    return static_cast<std::size_t>(tile.y) * conversion_.level.width + tile.x;
  }

  Conversion& conversion_;
  std::vector<std::uint8_t> classes_;
  std::vector<int> labels_;
  std::vector<int> sizes_;
};

}  // namespace waydown::import
