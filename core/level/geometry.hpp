#pragma once

namespace waydown {

/// A place on the map: x runs right and y down, from 0.
struct Tile {
  int x = 0;
  int y = 0;

  bool operator==(const Tile&) const = default;
  Tile operator+(Tile other) const { return {x + other.x, y + other.y}; }
  Tile operator-(Tile other) const { return {x - other.x, y - other.y}; }
};

struct Rect {
  int x = 0;
  int y = 0;
  int w = 1;
  int h = 1;

  bool operator==(const Rect&) const = default;
  Tile corner() const { return {x, y}; }
  Tile centre() const { return {x + w / 2, y + h / 2}; }
  bool contains(Tile tile) const { return tile.x >= x && tile.y >= y && tile.x < x + w && tile.y < y + h; }
  bool contains(Rect r) const { return r.x >= x && r.y >= y && r.x + r.w <= x + w && r.y + r.h <= y + h; }
  bool overlaps(Rect r) const { return r.x < x + w && x < r.x + r.w && r.y < y + h && y < r.y + r.h; }
};

}  // namespace waydown
