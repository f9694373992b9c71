#pragma once

#include "core/level/geometry.hpp"

namespace waydown {

/// Whether `place` is a stretch of wall, one tile thick, with floor along both of its sides.
template <class IsFloor>
bool fits_doorway(Rect place, IsFloor is_floor) {
  const auto parts_floors = [&](Tile across) {
    for (int i = 0; i < place.w * place.h; ++i) {
      const Tile tile = place.corner() + Tile{i % place.w, i / place.w};
      if (is_floor(tile) || !is_floor(tile + across) || !is_floor(tile - across)) return false;
    }
    return true;
  };
  return (place.w == 1 && parts_floors({1, 0})) || (place.h == 1 && parts_floors({0, 1}));
}

}  // namespace waydown
