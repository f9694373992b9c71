#include "editor/art/render.hpp"

#include <algorithm>

#include "editor/art/pixel_painter.hpp"
#include "editor/art/scenery.hpp"
#include "editor/art/wires.hpp"

namespace waydown::art {
namespace {

constexpr std::size_t most_wires_rendered = 50'000;

/// For a level with more tiles than the picture has pixels: each pixel shows one tile.
Image sampled_thumbnail(const Level& level, int width, int height) {
  const Floor floor(level);
  Image image(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const Tile tile{(2 * x + 1) * level.width / (2 * width), (2 * y + 1) * level.height / (2 * height)};
      image.at(x, y) = floor.is_floor(tile) ? rgb(0x606a91) : rock_color;
    }
  }
  return image;
}

}  // namespace

Image render(const Level& level, const RenderOptions& options) {
  const Rect window{0, 0, std::max(1, level.width), std::max(1, level.height)};
  Scene scene;
  scene.follow(level);
  Terrain terrain(options.tile_size);
  Sprites sprites(options.sprite_folder);
  Image image = paint_with_objects(terrain, sprites, scene, window);
  PixelPainter painter(image, window);
  if (options.wires) draw_wires(painter, scene, most_wires_rendered);
  return image;
}

Image thumbnail(const Level& level, int max_width, int max_height, const Path& sprite_folder) {
  const auto columns = static_cast<double>(std::max(1, level.width));
  const auto rows = static_cast<double>(std::max(1, level.height));
  const double scale = std::min({max_width / columns, max_height / rows, double{tile_pixels}});
  const int width = std::max(1, static_cast<int>(columns * scale));
  const int height = std::max(1, static_cast<int>(rows * scale));
  if (scale < 1) return sampled_thumbnail(level, width, height);
  const int tile_size = std::min(tile_pixels, static_cast<int>(scale * 2));
  return resized(render(level, {tile_size, false, sprite_folder}), width, height);
}

}  // namespace waydown::art
