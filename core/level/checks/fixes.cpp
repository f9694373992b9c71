#include "core/level/checks/fixes.hpp"

#include <algorithm>
#include <cstdlib>
#include <unordered_set>
#include <vector>

#include "core/level/layout.hpp"
#include "core/level/types/type.hpp"

namespace waydown::checks {
namespace {

Tile clamped_into(const Level& level, Rect area) {
  return {std::clamp(area.x, 0, std::max(0, level.width - area.w)),
          std::clamp(area.y, 0, std::max(0, level.height - area.h))};
}

/// The tiles that hold something solid or something to pick up, other than `moved`.
std::vector<bool> taken_tiles(const Level& level, const Object& moved) {
  std::vector<bool> taken(static_cast<std::size_t>(level.width) * level.height);
  for (const Object& object : level.objects) {
    if (&object == &moved || !object.place || object.type->may_ring || object.type->look.layer == 0) continue;
    const Rect area = intersection(*object.place, level.bounds());
    for (int y = area.y; y < area.y + area.h && area.w > 0; ++y) {
      std::fill_n(taken.begin() + y * level.width + area.x, area.w, true);
    }
  }
  return taken;
}

Tile nearest_free_floor(const Level& level, const Object& object, Rect area) {
  const Floor floor(level);
  const std::vector<bool> taken = taken_tiles(level, object);
  const Tile from = clamped_into(level, area);
  const auto is_free = [&](Tile corner) {
    if (!floor.is_floor(corner) || !level.bounds().contains(Rect{corner.x, corner.y, area.w, area.h}))
      return false;
    for (int i = 0; i < area.w * area.h; ++i) {
      if (taken[(corner.y + i / area.w) * level.width + corner.x + i % area.w]) return false;
    }
    return true;
  };
  for (int distance = 0; distance < level.width + level.height; ++distance) {
    for (int dx = -distance; dx <= distance; ++dx) {
      const int dy = distance - std::abs(dx);
      for (const Tile tile : {from + Tile{dx, dy}, from + Tile{dx, -dy}}) {
        if (is_free(tile)) return tile;
      }
    }
  }
  return from;
}

}  // namespace

QuickFix field_fix(std::string label, std::size_t object, const FieldDefinition& field, FieldValue value) {
  return edit_fix(
      std::move(label), &Level::objects, object,
      [name = field.name, value = std::move(value)](Object& changed) { changed.set(name, value); });
}

QuickFix remove_reaction_fix(std::size_t object, std::size_t entry) {
  return edit_fix("Remove the subscription", &Level::objects, object, [entry](Object& changed) {
    if (entry < changed.on.size()) changed.on.erase(changed.on.begin() + static_cast<std::ptrdiff_t>(entry));
  });
}

void move_to_floor(Level& level, std::size_t object) {
  if (object >= level.objects.size()) return;
  const Tile middle = (level.rooms.empty() ? level.bounds() : level.rooms[0].area).centre();
  Rect area = level.objects[object].place.value_or(Rect{middle.x, middle.y});
  area.w = std::max(1, std::min(area.w, level.width));
  area.h = std::max(1, std::min(area.h, level.height));
  const Tile corner = nearest_free_floor(level, level.objects[object], area);
  level.objects.edit(object).place = Rect{corner.x, corner.y, area.w, area.h};
}

std::optional<QuickFix> move_to_floor_fix(const Survey& survey, std::size_t object) {
  if (!survey.has_any_floor) return std::nullopt;
  return QuickFix{"Move to the nearest free floor", [object](Level& level) { move_to_floor(level, object); }};
}

std::string unused_id(const Level& level, std::string_view stem) {
  std::unordered_set<std::string_view> used;
  for (const Room& room : level.rooms) used.insert(room.id);
  for (const Hallway& hallway : level.hallways) used.insert(hallway.id);
  for (const Object& object : level.objects) used.insert(object.id);
  std::string id(stem);
  for (int number = 2; used.contains(id); ++number) id = std::string(stem) + std::to_string(number);
  return id;
}

}  // namespace waydown::checks
