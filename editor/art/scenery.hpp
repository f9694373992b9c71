#pragma once

#include "editor/art/painter.hpp"
#include "editor/art/terrain.hpp"

namespace waydown::art {

/// The objects in view, each in its first pose.
void draw_objects(Painter& painter, Sprites& sprites, const Scene& scene);

/// The tiles of `window`, in the level's own art where it has some.
Image paint_ground(Terrain& terrain, Sprites& sprites, const Scene& scene, Rect window);

/// The tiles of `window` with their objects, which are dots where a tile is too small for a picture.
Image paint_with_objects(Terrain& terrain, Sprites& sprites, const Scene& scene, Rect window);

}  // namespace waydown::art
