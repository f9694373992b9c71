#include "core/level/layout.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/level/prefetch.hpp"

namespace waydown {

RoomIndex::RoomIndex(const Level& level) : ids_(level.rooms.size()) {
  rooms_.reserve(level.rooms.size());
  areas_.reserve(level.rooms.size());
  for_each_prefetched(level.rooms, [this](const Room& room) {
    ids_.add(room.id);
    rooms_.push_back(&room);
    areas_.push_back(room.area);
  });
  ids_.file();
}

const Room* RoomIndex::find(std::string_view id) const {
  const std::uint32_t found = ids_.find(id);
  return found == IdIndex::none ? nullptr : rooms_[found];
}

std::optional<Rect> RoomIndex::area_of(std::string_view id) const {
  const std::uint32_t found = ids_.find(id);
  return found == IdIndex::none ? std::nullopt : std::optional(areas_[found]);
}

std::optional<Rect> area_of(const Object& object, const RoomIndex& rooms) {
  return object.ring.empty() ? object.place : rooms.area_of(object.ring);
}

std::vector<Tile> hallway_corners(const Hallway& hallway, const RoomIndex& rooms) {
  const std::optional<Rect> from = rooms.area_of(hallway.from);
  const std::optional<Rect> to = rooms.area_of(hallway.to);
  if (!from || !to) return {};
  return hallway_corners(hallway, *from, *to);
}

std::vector<Tile> hallway_corners(const Hallway& hallway, Rect from, Rect to) {
  std::vector<Tile> corners;
  corners.reserve(3 + 2 * hallway.via.size());
  corners.push_back(from.centre());
  const auto walk_to = [&](Tile goal) {
    const Tile here = corners.back();
    const Tile turn = hallway.bend == Bend::horizontal ? Tile{goal.x, here.y} : Tile{here.x, goal.y};
    for (const Tile next : {turn, goal}) {
      if (next != corners.back()) corners.push_back(next);
    }
  };
  for (const Tile via : hallway.via) walk_to(via);
  walk_to(to.centre());
  return corners;
}

std::vector<Tile> tiles_along(const std::vector<Tile>& corners) {
  const auto sign = [](int n) { return n > 0 ? 1 : n < 0 ? -1 : 0; };
  std::vector<Tile> tiles;
  for (const Tile corner : corners) {
    if (tiles.empty()) tiles.push_back(corner);
    while (tiles.back() != corner) {
      const Tile left = corner - tiles.back();
      tiles.push_back(tiles.back() + Tile{sign(left.x), sign(left.y)});
    }
  }
  return tiles;
}

namespace {

/// A rectangle around all the floor, so that a large level that is nearly empty needs little memory.
Rect floor_extent(const Level& level, const RoomIndex& rooms) {
  std::optional<Rect> extent;
  const auto add = [&](Rect area) {
    if (area.w < 1 || area.h < 1) return;
    const Rect all = extent.value_or(area);
    extent =
        span_of({std::min(all.x, area.x), std::min(all.y, area.y)},
                {std::max(all.x + all.w, area.x + area.w) - 1, std::max(all.y + all.h, area.y + area.h) - 1});
  };
  for (const Rect area : rooms.areas()) add(area);
  for (const Hallway& hallway : level.hallways) {
    for (const Tile via : hallway.via) add({via.x, via.y});
  }
  for (std::size_t y = 0; y < level.tiles.size(); ++y)
    add({0, static_cast<int>(y), static_cast<int>(level.tiles[y].size())});
  // A hallway also leaves a room that has no size.
  if (std::ranges::any_of(rooms.areas(), [](Rect area) { return area.w < 1 || area.h < 1; }))
    return level.bounds();
  return extent.value_or(Rect{0, 0, 0, 0});
}

}  // namespace

Floor::Floor(const Level& level, Rect window) {
  const RoomIndex rooms(level);
  window_ = intersection(window == level.bounds() ? floor_extent(level, rooms) : window, level.bounds());
  cells_.resize(static_cast<std::size_t>(window_.w) * static_cast<std::size_t>(window_.h));
  for (const Rect area : rooms.areas()) fill(area);
  for_each_prefetched(level.hallways, [&](const Hallway& hallway) {
    const std::vector<Tile> corners = hallway_corners(hallway, rooms);
    for (std::size_t i = 1; i < corners.size(); ++i) fill(span_of(corners[i - 1], corners[i]));
  });
  const int rows = std::min(window_.y + window_.h, static_cast<int>(level.tiles.size()));
  for (int y = window_.y; y < rows; ++y) {
    const std::string& row = level.tiles[y];
    const int end = std::min(window_.x + window_.w, static_cast<int>(row.size()));
    for (int x = window_.x; x < end; ++x) {
      if (row[x] == '.' || row[x] == '#') cells_[index({x, y})] = row[x] == '.';
    }
  }
}

void Floor::fill(Rect area) {
  area = intersection(area, window_);
  if (area.w == 0) return;
  for (int y = area.y; y < area.y + area.h; ++y) {
    const auto first = cells_.begin() + static_cast<std::ptrdiff_t>(index({area.x, y}));
    std::fill(first, first + area.w, true);
  }
}

Rect span_of(Tile a, Tile b) {
  return {std::min(a.x, b.x), std::min(a.y, b.y), std::abs(a.x - b.x) + 1, std::abs(a.y - b.y) + 1};
}

Rect intersection(Rect a, Rect b) {
  const int x = std::max(a.x, b.x);
  const int y = std::max(a.y, b.y);
  return {x, y, std::max(0, std::min(a.x + a.w, b.x + b.w) - x),
          std::max(0, std::min(a.y + a.h, b.y + b.h) - y)};
}

}  // namespace waydown
