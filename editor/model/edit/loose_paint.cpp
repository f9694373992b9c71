#include "editor/model/edit/loose_paint.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <sstream>
#include <utility>

#include "core/level/layout.hpp"

namespace waydown::editor {
namespace {

/// More floor than this is a cave of its own, not a part of the room.
constexpr std::size_t largest_annex = 200;
constexpr std::string_view paint_entry = "\x1fpaint ";

template <class Visitor>
void for_each_painted(const Level& level, Rect area, Visitor visit) {
  area = intersection(area, {0, 0, level.width, static_cast<int>(level.tiles.size())});
  for (int y = area.y; y < area.y + area.h; ++y) {
    const int end = std::min(area.x + area.w, static_cast<int>(level.tiles[y].size()));
    for (int x = area.x; x < end; ++x) {
      if (paint_at(level, {x, y}) != ' ') visit(Tile{x, y});
    }
  }
}

/// The painted floor joined to `from`; empty if it leads anywhere but into `room`.
std::vector<Tile> dead_end_from(const LevelIndex& index, Rect room, Tile from,
                                std::set<std::pair<int, int>>& seen) {
  std::vector<Tile> found = {from};
  std::set<std::pair<int, int>> own = {{from.x, from.y}};
  bool leads_on = false;
  for (std::size_t i = 0; i < found.size() && !leads_on; ++i) {
    for (const Tile step : {Tile{1, 0}, Tile{-1, 0}, Tile{0, 1}, Tile{0, -1}}) {
      const Tile next = found[i] + step;
      if (room.contains(next)) continue;
      if (index.room_at(next) != nullptr || found.size() > largest_annex) leads_on = true;
      if (paint_at(index.level(), next) == '.' && own.emplace(next.x, next.y).second) found.push_back(next);
    }
  }
  seen.merge(own);
  return leads_on ? std::vector<Tile>() : found;
}

}  // namespace

std::vector<Tile> annex_of(const LevelIndex& index, Rect room) {
  std::vector<Tile> annex;
  std::set<std::pair<int, int>> seen;
  for (const Rect side : {Rect{room.x, room.y - 1, room.w, 1}, Rect{room.x, room.y + room.h, room.w, 1},
                          Rect{room.x - 1, room.y, 1, room.h}, Rect{room.x + room.w, room.y, 1, room.h}}) {
    for_each_painted(index.level(), side, [&](Tile tile) {
      if (paint_at(index.level(), tile) != '.' || seen.contains({tile.x, tile.y})) return;
      for (const Tile each : dead_end_from(index, room, tile, seen)) annex.push_back(each);
    });
  }
  return annex;
}

std::vector<Tile> paint_with(const LevelIndex& index, std::span<const Part> parts, std::optional<Rect> area) {
  std::vector<Tile> painted;
  const auto take = [&](Tile tile) { painted.push_back(tile); };
  if (area) for_each_painted(index.level(), *area, take);
  for (const Part part : parts) {
    if (!part.is_room()) continue;
    for_each_painted(index.level(), *index.area_of(part), take);
    for (const Tile tile : annex_of(index, *index.area_of(part))) take(tile);
  }
  return painted;
}

std::optional<Rect> loose_paint_in(const LevelIndex& index, Rect area) {
  std::optional<Rect> box;
  for_each_painted(index.level(), area, [&](Tile tile) {
    if ((box && box->contains(tile)) || index.room_at(tile) != nullptr) return;
    const Rect one{tile.x, tile.y};
    box = art::enclosing(box.value_or(one), one);
  });
  return box;
}

std::optional<Rect> selected_paint(const Selection& selection) {
  if (selection.empty() || !selection.back().starts_with(paint_entry)) return std::nullopt;
  Rect area;
  std::istringstream numbers(selection.back().substr(paint_entry.size()));
  return numbers >> area.x >> area.y >> area.w >> area.h ? std::optional(area) : std::nullopt;
}

Selection with_paint(Selection selection, std::optional<Rect> area) {
  if (selected_paint(selection)) selection.pop_back();
  if (area)
    selection.push_back(fmt::format("{}{} {} {} {}", paint_entry, area->x, area->y, area->w, area->h));
  return selection;
}

}  // namespace waydown::editor
