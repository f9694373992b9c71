#include "editor/model/edit/painting.hpp"

#include <cstdint>
#include <cstdlib>

#include "core/level/layout.hpp"

namespace waydown::editor {
namespace {

char paint_to_store(Paint paint, bool dug) {
  return (paint == Paint::floor) == dug ? ' ' : static_cast<char>(paint);
}

/// Which tiles of `area` rooms and hallways make floor, in rows.
std::vector<bool> dug_tiles(const LevelIndex& index, Rect area) {
  std::vector<bool> dug(static_cast<std::size_t>(area.w) * area.h);
  const auto dig = [&](Rect part) {
    part = intersection(part, area);
    for (int y = part.y; y < part.y + part.h; ++y) {
      for (int x = part.x; x < part.x + part.w; ++x) dug[(y - area.y) * area.w + x - area.x] = true;
    }
  };
  for (const Part part : index.parts_in(area)) {
    if (part.is_room()) dig(*index.area_of(part));
    if (!part.is_hallway()) continue;
    const std::vector<Tile>& path = index.corners(part.index);
    for (std::size_t i = 1; i < path.size(); ++i) dig(span_of(path[i - 1], path[i]));
  }
  return dug;
}

}  // namespace

void set_paint(Level& level, Tile tile, char paint) {
  if (tile.x < 0 || tile.y < 0 || paint_at(level, tile) == paint) return;
  while (static_cast<int>(level.tiles.size()) <= tile.y) level.tiles.push_back({});
  std::string& row = level.tiles.edit(tile.y);
  if (static_cast<int>(row.size()) <= tile.x) row.resize(tile.x + 1, ' ');
  row[tile.x] = paint;
  row.erase(row.find_last_not_of(' ') + 1);
}

void lay_paint(Edit& edit, Tile tile, char paint) {
  if (edit.level.bounds().contains(tile)) return set_paint(edit.level, tile, paint);
  edit.beyond.push_back({{tile.x, tile.y}, paint});
}

void trim_paint(Level& level) {
  std::size_t kept = level.tiles.size();
  while (kept > 0 && level.tiles[kept - 1].empty()) --kept;
  if (kept == level.tiles.size()) return;
  std::size_t row = 0;
  level.tiles.erase_if([&](const std::string&) { return row++ >= kept; });
}

void paint_area(Level& level, const LevelIndex& index, Rect area, Paint paint) {
  area = intersection(area, level.bounds());
  if (area.w == 0 || area.h == 0) return;
  const std::vector<bool> dug = dug_tiles(index, area);
  for (int y = 0; y < area.h; ++y) {
    for (int x = 0; x < area.w; ++x) {
      set_paint(level, area.corner() + Tile{x, y}, paint_to_store(paint, dug[y * area.w + x]));
    }
  }
  trim_paint(level);
}

Level flood_fill(const LevelIndex& index, Tile from, Paint paint) {
  Level level = index.level();
  const Rect bounds = level.bounds();
  if (!bounds.contains(from)) return level;
  const std::vector<bool> dug = dug_tiles(index, bounds);
  const Floor floor(level);
  const bool on_floor = floor.is_floor(from);
  std::vector<bool> seen(dug.size());
  for (std::vector<Tile> open = {from}; !open.empty();) {
    const Tile tile = open.back();
    open.pop_back();
    if (!bounds.contains(tile) || floor.is_floor(tile) != on_floor) continue;
    const std::size_t at = static_cast<std::size_t>(tile.y) * bounds.w + tile.x;
    if (seen[at]) continue;
    seen[at] = true;
    set_paint(level, tile, paint_to_store(paint, dug[at]));
    for (const Tile step : {Tile{0, 1}, Tile{0, -1}, Tile{1, 0}, Tile{-1, 0}}) open.push_back(tile + step);
  }
  trim_paint(level);
  return level;
}

std::vector<Tile> line_between(Tile from, Tile to) {
  const std::int64_t across = std::abs(to.x - from.x);
  const std::int64_t down = std::abs(to.y - from.y);
  std::vector<Tile> tiles = {from};
  for (std::int64_t x = 0, y = 0; x < across || y < down;) {
    if ((1 + 2 * x) * down < (1 + 2 * y) * across) {
      from.x += to.x > from.x ? 1 : -1;
      ++x;
    } else {
      from.y += to.y > from.y ? 1 : -1;
      ++y;
    }
    tiles.push_back(from);
  }
  return tiles;
}

}  // namespace waydown::editor
