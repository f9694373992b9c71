#include "editor/panels/map/map_view.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "editor/art/own_art.hpp"
#include "editor/art/scenery.hpp"
#include "editor/art/wires.hpp"
#include "editor/panels/map/chunk_cache.hpp"
#include "editor/panels/map/list_painter.hpp"
#include "editor/panels/widgets/theme.hpp"

namespace waydown::ui {
namespace {

constexpr std::size_t most_wires_shown = 400;
constexpr float smallest_gridded_tile = 16;

void draw_grid(ImDrawList& list, const Camera& camera, Rect bounds) {
  const Rect seen = intersection(camera.visible(), bounds);
  if (camera.tile_size() >= smallest_gridded_tile && seen.w > 0 && seen.h > 0) {
    const ImVec2 min = camera.corner(seen.corner());
    const ImVec2 max = camera.to_screen(art::box_of(seen).max);
    constexpr ImU32 line = color::faded(color::dim, 0.06F);
    for (int x = seen.x + 1; x < seen.x + seen.w; ++x) {
      const float at = std::floor(camera.corner({x, 0}).x);
      list.AddRectFilled({at - 1, min.y}, {at, max.y}, line);
    }
    for (int y = seen.y + 1; y < seen.y + seen.h; ++y) {
      const float at = std::floor(camera.corner({0, y}).y);
      list.AddRectFilled({min.x, at - 1}, {max.x, at}, line);
    }
  }
  list.AddRect(camera.corner({0, 0}), camera.corner({bounds.w, bounds.h}), color::faded(color::faint, 0.55F));
}

}  // namespace

struct MapView::Parts {
  art::Scene scene;
  art::Sprites sprites;
  ChunkCache chunks;
  ListPainter painter;
  std::chrono::steady_clock::time_point next_look_at_disk;
};

MapView::MapView() : parts_(std::make_unique<Parts>()) {}
MapView::~MapView() = default;

void MapView::sync(const Level& level, const Path& sprite_folder) {
  bool new_sprites = sprite_folder.native() != parts_->sprites.folder().native();
  if (new_sprites) parts_->sprites = art::Sprites(sprite_folder);
  if (parts_->sprites.own().follow(level, sprite_folder)) new_sprites = true;
  if (const auto now = std::chrono::steady_clock::now(); now > parts_->next_look_at_disk) {
    parts_->next_look_at_disk = now + std::chrono::seconds(1);
    if (parts_->sprites.refresh()) new_sprites = true;
  }
  if (new_sprites) {
    parts_->painter.forget_sheets();
    parts_->chunks.take({.everything = true});
  }
  parts_->chunks.take(parts_->scene.follow(level));
}

void MapView::draw(ImDrawList& list, const Camera& camera, const MapOptions& options) {
  const art::Scene& scene = parts_->scene;
  const bool close_up = camera.tile_size() >= ChunkCache::smallest_live_tile;
  list.AddRectFilled(camera.min(), camera.max(), art::rock_color);
  parts_->chunks.draw(list, camera, scene, parts_->sprites, options.objects && !close_up);
  if (options.grid) draw_grid(list, camera, scene.level().bounds());

  art::Painter& brush = painter(list, camera);
  if (options.objects && close_up) draw_objects(brush, parts_->sprites, scene);
  if (options.wires && (close_up || scene.level().objects.size() <= art::few_objects)) {
    draw_wires(brush, scene, most_wires_shown);
  }
  draw_wires_of(brush, scene, options.selected);
}

void MapView::draw_sprite(ImDrawList& list, const Object& object, ImVec2 min, ImVec2 max, float opacity) {
  const float side = std::min(max.x - min.x, max.y - min.y);
  art::Pose pose = art::first_pose(object);
  pose.opacity = opacity;
  draw_object(painter(list, {(min.x + max.x - side) / 2, (min.y + max.y - side) / 2}, side), parts_->sprites,
              object, art::box_of({}), pose);
}

void MapView::draw_preview(ImDrawList& list, const Camera& camera, const Object& object, Rect area,
                           float opacity) {
  art::Pose pose = art::first_pose(object);
  pose.opacity = opacity;
  draw_object(painter(list, camera), parts_->sprites, object, art::box_of(area), pose);
}

void MapView::draw_wire(ImDrawList& list, const Camera& camera, art::Point from, art::Point to, ImU32 color) {
  art::draw_wire(painter(list, camera), from, to, color, true);
}

art::Painter& MapView::painter(ImDrawList& list, const Camera& camera) {
  parts_->painter.aim(list, camera.corner({0, 0}), camera.tile_size(), camera.visible());
  return parts_->painter;
}

art::Painter& MapView::painter(ImDrawList& list, ImVec2 min, float size) {
  parts_->painter.aim(list, min, size, {});
  return parts_->painter;
}

art::Sprites& MapView::sprites() { return parts_->sprites; }

}  // namespace waydown::ui
