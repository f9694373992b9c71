#include "editor/model/edit/arranging.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "core/level/layout.hpp"
#include "editor/model/edit/loose_paint.hpp"
#include "editor/model/edit/painting.hpp"

namespace waydown::editor {
namespace {

using PartSet = std::set<Part>;

std::vector<Part> objects_inside(const LevelIndex& index, Rect area) {
  std::vector<Part> found = index.parts_in(area);
  std::erase_if(found, [&](Part part) { return !part.is_object() || !area.contains(*index.area_of(part)); });
  return found;
}

/// The objects in `room`, less those that may belong to a room outside `group`.
std::vector<Part> objects_owned(const LevelIndex& index, Part room, const PartSet& group) {
  std::vector<Part> found = objects_inside(index, *index.area_of(room));
  std::erase_if(found, [&](Part object) {
    return !std::ranges::all_of(index.homes_of(object), [&](Part home) { return group.contains(home); });
  });
  return found;
}

/// A hallway's tiles between its two rooms; where the rooms touch, the step from one into the other.
std::vector<Tile> open_stretch(const Hallway& hallway, Rect from, Rect to) {
  const std::vector<Tile> all = tiles_along(hallway_corners(hallway, from, to));
  std::vector<Tile> open = all;
  std::erase_if(open, [&](Tile tile) { return from.contains(tile) || to.contains(tile); });
  if (!open.empty()) return open;
  return {*std::find_if(all.begin(), all.end(), [&](Tile tile) { return to.contains(tile); })};
}

/// `level` has the rooms of `index` in the same order, though they may have moved.
std::vector<Tile> open_stretch(const LevelIndex& index, const Level& level, std::size_t hallway) {
  const Hallway& route = level.hallways[hallway];
  const std::optional<Part> from = index.find(route.from);
  const std::optional<Part> to = index.find(route.to);
  if (!from || !to || !from->is_room() || !to->is_room()) return {};
  return open_stretch(route, level.rooms[from->index].area, level.rooms[to->index].area);
}

/// A doorway stays a doorway; the middle stays put if it can, else as far along as it was.
int step_after_reroute(int step, const std::vector<Tile>& before, const std::vector<Tile>& after) {
  const int last_before = static_cast<int>(before.size()) - 1;
  const int last_after = static_cast<int>(after.size()) - 1;
  if (step == 0) return 0;
  if (step == last_before) return last_after;
  const auto same = std::find(after.begin(), after.end(), before[step]);
  if (same != after.end()) return static_cast<int>(same - after.begin());
  return (step * last_after + last_before / 2) / last_before;
}

void keep_on_hallway(const LevelIndex& index, Level& level, std::size_t hallway, PartSet& placed) {
  const std::vector<Tile> before = open_stretch(index, index.level(), hallway);
  const std::vector<Tile> after = open_stretch(index, level, hallway);
  if (before.empty() || after.empty() || before == after) return;

  struct Stop {
    int from = 0;
    int to = 0;
    std::vector<Part> objects;
  };
  std::vector<Part> riders = objects_on_hallway(index, hallway);
  std::erase_if(riders, [&](Part rider) { return placed.contains(rider); });
  std::vector<Stop> stops;
  for (int step = 0; step < static_cast<int>(before.size()) && !riders.empty(); ++step) {
    const auto here = std::partition(riders.begin(), riders.end(), [&](Part rider) {
      return !index.area_of(rider)->contains(before[step]);
    });
    if (here == riders.end()) continue;
    stops.push_back({step, step_after_reroute(step, before, after), {here, riders.end()}});
    riders.erase(here, riders.end());
  }
  // Their order matters to the puzzle, and each keeps a tile of its own while there are enough.
  for (std::size_t i = 1; i < stops.size(); ++i) stops[i].to = std::max(stops[i].to, stops[i - 1].to + 1);
  int limit = static_cast<int>(after.size());
  for (auto stop = stops.rbegin(); stop != stops.rend(); ++stop) {
    limit = std::max(0, std::min(stop->to, limit - 1));
    for (const Part rider : stop->objects) {
      level.objects.edit(rider.index).place = moved(*index.area_of(rider), after[limit] - before[stop->from]);
      placed.insert(rider);
    }
  }
}

void keep_on_hallways_of(const LevelIndex& index, Level& level, Part room, PartSet& placed) {
  for (const Part user : index.users_of(index.id_of(room))) {
    if (user.is_hallway()) keep_on_hallway(index, level, user.index, placed);
  }
}

void move_paint(const Level& before, Edit& edit, const std::vector<Tile>& painted, Tile by) {
  if (painted.empty()) return;
  for (const Tile tile : painted) set_paint(edit.level, tile, ' ');
  for (const Tile tile : painted) lay_paint(edit, tile + by, paint_at(before, tile));
  trim_paint(edit.level);
}

Rect pushed_inside(Rect place, Rect area) {
  place.w = std::min(place.w, area.w);
  place.h = std::min(place.h, area.h);
  place.x = std::clamp(place.x, area.x, area.x + area.w - place.w);
  place.y = std::clamp(place.y, area.y, area.y + area.h - place.h);
  return place;
}

/// The nearest spot to `place` in `area` whose corner is not taken; `place` itself when the room is full.
Rect nearest_free(Rect place, Rect area, const std::vector<Tile>& taken) {
  for (int distance = 0; distance < area.w + area.h; ++distance) {
    for (int dx = -distance; dx <= distance; ++dx) {
      for (const int sign : {1, -1}) {
        const Rect spot = moved(place, {dx, sign * (distance - std::abs(dx))});
        if (area.contains(spot) && std::find(taken.begin(), taken.end(), spot.corner()) == taken.end()) {
          return spot;
        }
      }
    }
  }
  return place;
}

}  // namespace

std::vector<Part> parts_named(const LevelIndex& index, std::span<const std::string> ids) {
  std::vector<Part> parts;
  for (const std::string& id : ids) {
    if (const std::optional<Part> part = index.find(id)) parts.push_back(*part);
  }
  std::sort(parts.begin(), parts.end());
  parts.erase(std::unique(parts.begin(), parts.end()), parts.end());
  return parts;
}

std::vector<Part> objects_on_hallway(const LevelIndex& index, std::size_t hallway) {
  PartSet found;
  const std::vector<Tile>& path = index.corners(hallway);
  for (std::size_t i = 1; i < path.size(); ++i) {
    for (const Part part : index.parts_in(span_of(path[i - 1], path[i]))) {
      if (part.is_object() && index.room_at(index.area_of(part)->centre()) == nullptr) found.insert(part);
    }
  }
  return {found.begin(), found.end()};
}

std::vector<Part> with_contents(const LevelIndex& index, std::span<const Part> parts) {
  PartSet all(parts.begin(), parts.end());
  const auto has = [&](const std::string& id) {
    const std::optional<Part> part = index.find(id);
    return part && all.contains(*part);
  };
  for (const Part part : parts) {
    if (!part.is_room()) continue;
    for (const Part object : objects_owned(index, part, all)) all.insert(object);
    for (const Tile tile : annex_of(index, *index.area_of(part))) {
      for (const Part object : objects_inside(index, {tile.x, tile.y})) all.insert(object);
    }
    for (const Part user : index.users_of(index.id_of(part))) {
      if (user.is_object()) {
        if (index.object(user).ring == index.id_of(part)) all.insert(user);
      } else if (const Hallway& hallway = index.level().hallways[user.index];
                 has(hallway.from) && has(hallway.to)) {
        all.insert(user);
        for (const Part rider : objects_on_hallway(index, user.index)) all.insert(rider);
      }
    }
  }
  return {all.begin(), all.end()};
}

Edit move_parts(const LevelIndex& index, std::span<const Part> parts, Tile by, std::optional<Rect> paint) {
  Edit edit{index.level()};
  if (by == Tile{}) return edit;
  Level& level = edit.level;
  const std::vector<Part> moving = with_contents(index, parts);
  for (const Part part : moving) {
    if (part.is_room()) {
      level.rooms.edit(part.index).area = moved(*index.area_of(part), by);
    } else if (part.is_hallway()) {
      if (level.hallways[part.index].via.empty()) continue;
      for (Tile& via : level.hallways.edit(part.index).via) via = via + by;
    } else if (const std::optional<Rect>& place = index.object(part).place) {
      level.objects.edit(part.index).place = moved(*place, by);
    }
  }
  move_paint(index.level(), edit, paint_with(index, parts, paint), by);
  PartSet placed(moving.begin(), moving.end());
  for (const Part part : moving) {
    if (part.is_room()) keep_on_hallways_of(index, level, part, placed);
    if (part.is_hallway()) keep_on_hallway(index, level, part.index, placed);
  }
  return edit;
}

Level resize_part(const LevelIndex& index, Part part, Rect area) {
  Level level = index.level();
  if (part.is_object()) level.objects.edit(part.index).place = area;
  if (!part.is_room()) return level;

  const Rect old_area = *index.area_of(part);
  level.rooms.edit(part.index).area = area;
  const std::vector<Part> contents = objects_owned(index, part, {part});
  std::vector<Tile> taken;
  for (const Part object : contents) {
    if (const Rect place = *index.area_of(object); area.contains(place)) taken.push_back(place.corner());
  }
  for (const Part object : contents) {
    const Rect place = *index.area_of(object);
    if (place == old_area && (place.w > 1 || place.h > 1)) {
      level.objects.edit(object.index).place = area;
    } else if (!area.contains(place)) {
      const Rect spot = nearest_free(pushed_inside(place, area), area, taken);
      level.objects.edit(object.index).place = spot;
      taken.push_back(spot.corner());
    }
  }
  PartSet placed(contents.begin(), contents.end());
  keep_on_hallways_of(index, level, part, placed);
  return level;
}

Level reroute_hallway(const LevelIndex& index, std::size_t hallway, const Hallway& route) {
  Level level = index.level();
  level.hallways.edit(hallway) = route;
  PartSet placed;
  keep_on_hallway(index, level, hallway, placed);
  return level;
}

std::size_t waypoint_slot(const LevelIndex& index, std::size_t hallway, Tile tile) {
  const std::vector<Tile>& via = index.level().hallways[hallway].via;
  std::size_t slot = 0;
  for (const Tile step : tiles_along(index.corners(hallway))) {
    if (step == tile) break;
    while (slot < via.size() && via[slot] == step) ++slot;
  }
  return slot;
}

}  // namespace waydown::editor
