#pragma once

#include <span>

#include "editor/art/sprites.hpp"

namespace waydown::art {

/// A place on the map in tiles: {0.5, 0.5} is the middle of the first one.
struct Point {
  float x = 0;
  float y = 0;

  bool operator==(const Point&) const = default;
  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  Point operator*(float factor) const { return {x * factor, y * factor}; }
};

struct Box {
  Point min;
  Point max;

  Point centre() const { return (min + max) * 0.5F; }
};

inline Point corner_of(Tile tile) { return {static_cast<float>(tile.x), static_cast<float>(tile.y)}; }
inline Point centre_of(Tile tile) { return corner_of(tile) + Point{0.5F, 0.5F}; }
inline Box box_of(Rect area) {
  return {corner_of(area.corner()), corner_of(area.corner()) + corner_of({area.w, area.h})};
}

/// What the map is drawn with: a draw list in the window, or pixels for `waydown render`. Units are tiles.
class Painter {
 public:
  virtual ~Painter() = default;

  /// The tiles that can be seen; drawing elsewhere is allowed, and wasted.
  virtual Rect visible() const = 0;
  virtual void fill(Box box, Color color) = 0;
  /// A box whose `min.x` is its right edge mirrors the sprite.
  virtual void sprite(const Sprite& sprite, Box box, Color tint) = 0;
  /// Never thinner than a pixel.
  virtual void line(std::span<const Point> points, Color color, float width) = 0;
};

}  // namespace waydown::art
