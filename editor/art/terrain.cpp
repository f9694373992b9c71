#include "editor/art/terrain.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>

#include "editor/art/sprites.hpp"

namespace waydown::art {
namespace {

constexpr int face_height = 10;
constexpr int cap_width = tile_pixels - face_height;

/// All that a tile's picture depends on.
struct TileKind {
  std::uint16_t floors = 0;  ///< a bit for each of the 3 by 3 tiles round it, in reading order
  std::uint8_t variant = 0;
  bool lit = false;  ///< a wall with a sconce, or the floor below one

  static constexpr unsigned bit(int dx, int dy) { return 1U << ((dy + 1) * 3 + dx + 1); }
  bool floor_at(int dx, int dy) const { return (floors & bit(dx, dy)) != 0; }
};

constexpr std::array<std::string_view, 7> floor_names = {"floor-0", "floor-1", "floor-2", "floor-3",
                                                         "floor-4", "floor-5", "cobbles"};
constexpr std::uint8_t cobbles = 6;
constexpr std::array<std::string_view, 3> face_names = {"face-0", "face-1", "face-2"};

/// From 0 to 31, with no pattern to the eye, and the same for a tile every time.
unsigned scatter(Tile tile) {
  unsigned hash = static_cast<unsigned>(tile.x) * 0x9E3779B1U + static_cast<unsigned>(tile.y) * 0x85EBCA77U;
  hash = (hash ^ (hash >> 15)) * 0x2C1B3C6DU;
  return hash >> 27;
}

bool bears_sconce(Tile wall) { return (wall.x + 2 * wall.y) % 5 == 2; }

TileKind kind_of(Tile tile, unsigned floors, const Floor& rooms) {
  constexpr std::string_view floor_mix = "00000000000011111111222233333345";
  constexpr std::string_view face_mix = "00000000000000000000111111112222";
  TileKind kind{static_cast<std::uint16_t>(floors)};
  if (kind.floor_at(0, 0)) {
    const bool in_room = rooms.is_floor(tile);
    kind.floors &= TileKind::bit(0, 0) | TileKind::bit(0, -1) | TileKind::bit(-1, 0);
    kind.variant = in_room ? floor_mix[scatter(tile)] - '0' : cobbles;
    kind.lit = in_room && !kind.floor_at(0, -1) && bears_sconce(tile + Tile{0, -1});
  } else if (kind.floor_at(0, 1)) {
    kind.lit = bears_sconce(tile) && rooms.is_floor(tile + Tile{0, 1});
    kind.variant = kind.lit ? 0 : face_mix[scatter(tile)] - '0';
  } else if (floors == 0) {
    kind.variant = scatter(tile) < 5 ? 1 : 0;
  }
  return kind;
}

Color pixel_of(const Sprite& sprite, int x, int y) {
  return sprite.sheet->at(sprite.area.x + x, sprite.area.y + y);
}

void lay(Image& tile, std::string_view name, int top = 0) {
  const Sprite& sprite = builtin_sprite(name);
  for (int y = 0; y < sprite.area.h; ++y) {
    for (int x = 0; x < sprite.area.w; ++x)
      tile.at(x, top + y) = over(pixel_of(sprite, x, y), tile.at(x, top + y));
  }
}

/// The floors round a wall, and the faces of the walls above them, in the wall's own pixels.
std::vector<Rect> low_ground(TileKind kind) {
  std::vector<Rect> areas;
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) {
      if (!kind.floor_at(dx, dy)) continue;
      areas.push_back(
          {dx * tile_pixels, dy * tile_pixels - face_height, tile_pixels, tile_pixels + face_height});
    }
  }
  return areas;
}

/// A wall's top is a band along all that lies lower. Drawing it by distance joins every corner and junction.
void lay_cap(Image& tile, TileKind kind) {
  const std::vector<Rect> low = low_ground(kind);
  const Sprite& cap = builtin_sprite("cap");
  for (int y = 0; y < tile_pixels; ++y) {
    for (int x = 0; x < tile_pixels; ++x) {
      int distance = tile_pixels;
      for (const Rect area : low) {
        const int across = std::max({0, area.x - x, x - (area.x + area.w - 1)});
        const int down = std::max({0, area.y - y, y - (area.y + area.h - 1)});
        distance = std::min(distance, std::max(across, down));
      }
      constexpr std::array<Color, cap_width> bevel = {
          rgb(0xffffff, 60), 0, 0, rgb(0x1d2031, 50), rgb(0x1d2031, 140), rgb(0x0c0d15)};
      if (distance > 0 && distance <= cap_width)
        tile.at(x, y) = over(bevel.at(distance - 1), pixel_of(cap, x, y));
    }
  }
}

Image picture_of(TileKind kind) {
  Image tile(tile_pixels, tile_pixels, rock_color);
  if (kind.floor_at(0, 0)) {
    lay(tile, floor_names.at(kind.variant));
    if (!kind.floor_at(0, -1)) lay(tile, "shade-north");
    if (!kind.floor_at(-1, 0)) lay(tile, "shade-west");
    if (kind.lit) lay(tile, "lamplight");
    return tile;
  }
  if (kind.floors == 0 && kind.variant == 1) lay(tile, "rock");
  if (kind.floor_at(0, 1)) lay(tile, face_names.at(kind.variant), cap_width);
  if (kind.lit) lay(tile, "sconce", cap_width);
  lay_cap(tile, kind);
  return tile;
}

/// Too small for detail, a tile is one flat colour that says what it is.
Color flat_color(unsigned floors) {
  if ((floors & TileKind::bit(0, 0)) != 0) return rgb(0x494357);
  return floors != 0 ? rgb(0x69739a) : rock_color;
}

}  // namespace

Rect drawn_area(const Level& level) {
  constexpr int largest_searched = 512;
  if (std::max(level.width, level.height) > largest_searched) return level.bounds();
  const Floor floor(level);
  std::optional<Rect> area;
  for (int y = 0; y < level.height; ++y) {
    for (int x = 0; x < level.width; ++x) {
      if (floor.is_floor({x, y})) area = enclosing(area.value_or(Rect{x, y}), {x, y});
    }
  }
  return area ? with_neighbours(*area) : level.bounds();
}

Image Terrain::paint(const Scene& scene, Rect window) {
  const bool flat = tile_size_ <= 2;
  const Floor floor = scene.floor(with_neighbours(window));
  const Floor rooms = flat ? Floor() : scene.floor(with_neighbours(window), false);
  Image image(window.w * tile_size_, window.h * tile_size_);
  for (int y = window.y; y < window.y + window.h; ++y) {
    const auto column = [&](int x) {
      return (floor.is_floor({x, y - 1}) ? TileKind::bit(1, -1) : 0) |
             (floor.is_floor({x, y}) ? TileKind::bit(1, 0) : 0) |
             (floor.is_floor({x, y + 1}) ? TileKind::bit(1, 1) : 0);
    };
    unsigned floors = column(window.x - 1) >> 1 | column(window.x);
    for (int x = window.x; x < window.x + window.w; ++x) {
      floors = (floors >> 1 & 0b011'011'011U) | column(x + 1);
      Color* out = &image.at((x - window.x) * tile_size_, (y - window.y) * tile_size_);
      if (flat) {
        for (int row = 0; row < tile_size_; ++row)
          std::fill_n(out + row * image.width, tile_size_, flat_color(floors));
        continue;
      }
      const TileKind kind = kind_of({x, y}, floors, rooms);
      Image& tile = tiles_[std::bit_cast<unsigned>(kind)];
      if (tile.width == 0) tile = resized(picture_of(kind), tile_size_, tile_size_);
      for (int row = 0; row < tile_size_; ++row)
        std::copy_n(&tile.at(0, row), tile_size_, out + row * image.width);
    }
  }
  return image;
}

}  // namespace waydown::art
