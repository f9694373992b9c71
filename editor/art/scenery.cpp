#include "editor/art/scenery.hpp"

#include "core/level/types/type.hpp"
#include "editor/art/figures.hpp"
#include "editor/art/own_art.hpp"
#include "editor/art/pixel_painter.hpp"

namespace waydown::art {

void draw_objects(Painter& painter, Sprites& sprites, const Scene& scene) {
  for (const AreaIndex::Entry& entry : scene.objects_in(painter.visible())) {
    const Object& object = scene.level().objects[entry.number];
    draw_object(painter, sprites, object, box_of(entry.area), first_pose(object));
  }
}

Image paint_ground(Terrain& terrain, Sprites& sprites, const Scene& scene, Rect window) {
  Image image = terrain.paint(scene, window);
  sprites.own().follow(scene.level(), sprites.folder());
  sprites.own().paint_ground(image, scene, window);
  return image;
}

Image paint_with_objects(Terrain& terrain, Sprites& sprites, const Scene& scene, Rect window) {
  Image image = paint_ground(terrain, sprites, scene, window);
  PixelPainter painter(image, window);
  if (terrain.tile_size() > 4) {
    draw_objects(painter, sprites, scene);
    return image;
  }
  for (const AreaIndex::Entry& entry : scene.objects_in(window)) {
    const Object& object = scene.level().objects[entry.number];
    const bool is_region = object.type->may_ring && (entry.area.w > 1 || entry.area.h > 1);
    painter.fill(box_of(entry.area), faded(dot_color(object), is_region ? 0.15F : 1));
  }
  return image;
}

}  // namespace waydown::art
