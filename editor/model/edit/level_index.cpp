#include "editor/model/edit/level_index.hpp"

#include <algorithm>

#include "core/level/layout.hpp"
#include "core/level/vocabulary.hpp"

namespace waydown::editor {
namespace {

constexpr std::uint32_t part_kinds = 3;

std::uint32_t number_of(Part part) {
  return static_cast<std::uint32_t>(part.index) * part_kinds + static_cast<std::uint32_t>(part.kind);
}

Part part_numbered(std::uint32_t number) {
  return {static_cast<Part::Kind>(number % part_kinds), number / part_kinds};
}

void set_member(LevelIndex::PartsByName& names, std::string_view name, Part part, bool present) {
  auto entry = names.lower_bound(name);
  if (entry == names.end() || entry->first != name)
    entry = names.emplace_hint(entry, name, std::vector<Part>());
  std::vector<Part>& sorted = entry->second;
  const auto at = std::lower_bound(sorted.begin(), sorted.end(), part);
  const bool found = at != sorted.end() && *at == part;
  if (present && !found) sorted.insert(at, part);
  if (!present && found) sorted.erase(at);
  if (sorted.empty()) names.erase(entry);
}

bool same_names(const Object& a, const Object& b) {
  return a.id == b.id && a.type == b.type && a.ring == b.ring && a.taught_by == b.taught_by &&
         a.publishes == b.publishes && a.publishes_up == b.publishes_up && a.on == b.on && a.key == b.key &&
         key_given(a) == key_given(b);
}

bool level_has(const Level& level, Part part) {
  return part.index < (part.is_room()      ? level.rooms.size()
                       : part.is_hallway() ? level.hallways.size()
                                           : level.objects.size());
}

}  // namespace

void LevelIndex::follow(const Level& level) {
  std::vector<Part> changed;
  const auto note = [&](Part::Kind kind) {
    return [&changed, kind](std::size_t index) { changed.push_back({kind, index}); };
  };
  level.rooms.for_each_change(level_.rooms, note(Part::Kind::room));
  level.hallways.for_each_change(level_.hallways, note(Part::Kind::hallway));
  level.objects.for_each_change(level_.objects, note(Part::Kind::object));

  std::vector<Part> renamed;
  for (const Part part : changed) {
    const bool in_both = level_has(level, part) && level_has(level_, part);
    if (!part.is_object() || !in_both || !same_names(object(part), level.objects[part.index])) {
      renamed.push_back(part);
    }
  }
  // A hallway's path also changes with its rooms.
  for (const Part part : renamed) {
    if (!part.is_room()) continue;
    for (const Level* version : {&level, &std::as_const(level_)}) {
      if (!level_has(*version, part)) continue;
      for (const Part user : users_of(version->rooms[part.index].id)) {
        if (user.is_hallway()) changed.push_back(user);
      }
    }
  }
  std::sort(changed.begin(), changed.end());
  changed.erase(std::unique(changed.begin(), changed.end()), changed.end());

  // Last first, so that long lists shrink from their end.
  for (auto part = renamed.rbegin(); part != renamed.rend(); ++part) list_names(*part, false);
  for (auto part = changed.rbegin(); part != changed.rend(); ++part) list_place(*part, false);
  level_ = level;
  corners_.resize(level_.hallways.size());
  for (const Part part : renamed) list_names(part, true);
  for (const Part part : changed) list_place(part, true);
}

void LevelIndex::list_names(Part part, bool present) {
  if (!level_has(level_, part)) return;
  const auto list = [&](PartsByName& names, std::string_view name) {
    if (!name.empty()) set_member(names, name, part, present);
  };
  set_member(ids_, id_of(part), part, present);
  if (part.is_hallway()) {
    list(users_, level_.hallways[part.index].from);
    list(users_, level_.hallways[part.index].to);
  } else if (part.is_object()) {
    const Object& item = object(part);
    list(types_, name_of(item.type));
    list(users_, item.ring);
    list(users_, item.taught_by);
    list(publishers_, item.publishes);
    list(publishers_, item.publishes_up);
    list(keys_, key_given(item));
    list(locks_, item.key);
    for (const Reaction& reaction : item.on) list(listeners_, reaction.topic);
  }
}

void LevelIndex::list_place(Part part, bool present) {
  if (!level_has(level_, part)) return;
  if (part.is_room()) {
    list_area(part, level_.rooms[part.index].area, present);
  } else if (part.is_object()) {
    if (const Object& item = object(part); item.place && item.ring.empty()) {
      list_area(part, *item.place, present);
    }
  } else {
    std::vector<Tile>& path = corners_[part.index];
    if (present) {
      const Hallway& hallway = level_.hallways[part.index];
      const Room* from = room(hallway.from);
      const Room* to = room(hallway.to);
      path.clear();
      if (from != nullptr && to != nullptr) path = hallway_corners(hallway, from->area, to->area);
    }
    for (std::size_t i = 1; i < path.size(); ++i) list_area(part, span_of(path[i - 1], path[i]), present);
  }
}

void LevelIndex::list_area(Part part, Rect area, bool present) {
  present ? places_.insert({area, number_of(part)}) : places_.erase({area, number_of(part)});
}

std::span<const Part> LevelIndex::under(const PartsByName& names, std::string_view name) {
  const auto found = names.find(name);
  return found == names.end() ? std::span<const Part>() : found->second;
}

std::span<const Part> LevelIndex::of_type(ObjectType type) const { return under(types_, name_of(type)); }

std::optional<Part> LevelIndex::find(std::string_view id) const {
  const std::span<const Part> parts = under(ids_, id);
  return parts.empty() ? std::nullopt : std::optional(parts.front());
}

const Room* LevelIndex::room(std::string_view id) const {
  const std::optional<Part> part = find(id);
  return part && part->is_room() ? &level_.rooms[part->index] : nullptr;
}

const Object* LevelIndex::object(std::string_view id) const {
  const std::optional<Part> part = find(id);
  return part && part->is_object() ? &object(*part) : nullptr;
}

const std::string& LevelIndex::id_of(Part part) const {
  if (part.is_room()) return level_.rooms[part.index].id;
  return part.is_hallway() ? level_.hallways[part.index].id : object(part).id;
}

std::optional<Rect> LevelIndex::area_of(Part part) const {
  if (part.is_room()) return level_.rooms[part.index].area;
  if (part.is_object()) {
    if (object(part).ring.empty()) return object(part).place;
    const Room* ringed = room(object(part).ring);
    return ringed == nullptr ? std::nullopt : std::optional(ringed->area);
  }
  std::optional<Rect> box;
  for (const Tile corner : corners_[part.index]) {
    const Rect tile{corner.x, corner.y};
    box = enclosing(box.value_or(tile), tile);
  }
  return box;
}

std::vector<Part> LevelIndex::parts_in(Rect area) const {
  std::vector<Part> found;
  for (const art::AreaIndex::Entry& entry : places_.find(area)) found.push_back(part_numbered(entry.number));
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

const Room* LevelIndex::room_at(Tile tile) const {
  const auto size = [](const Room& room) { return std::int64_t{room.area.w} * room.area.h; };
  const Room* best = nullptr;
  for (const Part part : parts_at(tile)) {
    if (!part.is_room()) break;
    const Room& candidate = level_.rooms[part.index];
    if (best == nullptr || size(candidate) <= size(*best)) best = &candidate;
  }
  return best;
}

bool LevelIndex::is_dug(Tile tile) const {
  const std::vector<Part> parts = parts_at(tile);
  return !parts.empty() && !parts.front().is_object();
}

bool LevelIndex::is_floor(Tile tile) const {
  if (!level_.bounds().contains(tile)) return false;
  const char paint = paint_at(level_, tile);
  return paint == ' ' ? is_dug(tile) : paint == '.';
}

char paint_at(const Level& level, Tile tile) {
  if (tile.x < 0 || tile.y < 0 || tile.y >= static_cast<int>(level.tiles.size())) return ' ';
  const std::string& row = level.tiles[tile.y];
  const char paint = tile.x < static_cast<int>(row.size()) ? row[tile.x] : ' ';
  return paint == '.' || paint == '#' ? paint : ' ';
}

std::string_view key_given(const Object& object) {
  if (object.type == ObjectType::key) return object.color;
  return object.type == ObjectType::chest ? std::string_view(object.gives) : std::string_view();
}

Rect moved(Rect area, Tile by) { return {area.x + by.x, area.y + by.y, area.w, area.h}; }

Rect grown(Rect area, int by) { return {area.x - by, area.y - by, area.w + 2 * by, area.h + 2 * by}; }

Rect enclosing(Rect a, Rect b) {
  const int x = std::min(a.x, b.x);
  const int y = std::min(a.y, b.y);
  return {x, y, std::max(a.x + a.w, b.x + b.w) - x, std::max(a.y + a.h, b.y + b.h) - y};
}

}  // namespace waydown::editor
