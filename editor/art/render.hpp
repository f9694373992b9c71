#pragma once

#include "core/level/level.hpp"
#include "editor/art/image.hpp"

namespace waydown::art {

struct RenderOptions {
  int tile_size = 32;  ///< in pixels
  bool wires = true;
  Path sprite_folder;
};

/// The level as the editor draws it, `tile_size` pixels to a tile.
Image render(const Level& level, const RenderOptions& options);

/// A picture of the level in its own proportions, no larger than asked for and at least 1 by 1.
Image thumbnail(const Level& level, int max_width, int max_height, const Path& sprite_folder = {});

}  // namespace waydown::art
