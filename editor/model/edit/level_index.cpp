#include "editor/model/edit/level_index.hpp"

#include <algorithm>

#include "core/level/layout.hpp"
#include "core/level/types/type.hpp"
#include "editor/art/list_change.hpp"
#include "editor/model/edit/slots.hpp"

namespace waydown::editor {
namespace {

constexpr std::uint32_t part_kinds = 3;

std::uint32_t part_number(Part part) {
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
         a.after == b.after && a.publishes == b.publishes && a.on == b.on && a.fields == b.fields;
}

}  // namespace

/// What became of the level's three lists.
struct LevelIndex::Changes {
  art::ListChange rooms, hallways, objects;

  const art::ListChange& of(Part::Kind kind) const {
    return kind == Part::Kind::room ? rooms : kind == Part::Kind::hallway ? hallways : objects;
  }
  Part renumbered(Part part) const { return {part.kind, of(part.kind).new_number(part.index)}; }
  std::vector<Part> parts(bool added) const {
    std::vector<Part> all;
    for (const Part::Kind kind : {Part::Kind::room, Part::Kind::hallway, Part::Kind::object}) {
      for (const std::uint32_t i : added ? of(kind).added() : of(kind).removed()) all.push_back({kind, i});
    }
    return all;
  }
};

void LevelIndex::follow(const Level& level) {
  Changes changes{
      {level_.rooms, level.rooms}, {level_.hallways, level.hallways}, {level_.objects, level.objects}};
  // A hallway's path also changes with its rooms.
  std::vector<std::uint32_t> rerouted;
  const auto note_hallways = [&](const Room& room) {
    for (const Part user : users_of(room.id)) {
      if (user.is_hallway()) rerouted.push_back(static_cast<std::uint32_t>(user.index));
    }
  };
  for (const std::uint32_t i : changes.rooms.removed()) note_hallways(level_.rooms[i]);
  for (const std::uint32_t i : changes.rooms.added()) note_hallways(level.rooms[i]);
  changes.hallways.touch(rerouted);

  const SharedList<Object> before = level_.objects;
  const auto keeps_names = [&](Part part) {
    return part.is_object() && !changes.objects.shifted() &&
           part.index < std::min(before.size(), level.objects.size()) &&
           same_names(before[part.index], level.objects[part.index]);
  };
  // Last first, so that long lists shrink from their end.
  const std::vector<Part> removed = changes.parts(false);
  for (auto part = removed.rbegin(); part != removed.rend(); ++part) {
    if (!keeps_names(*part)) list_names(*part, false);
    list_place(*part, false);
  }
  level_ = level;
  renumber(changes);
  const std::vector<Part> added = changes.parts(true);
  for (const Part part : added) {
    if (!keeps_names(part)) list_names(part, true);
  }
  for (const Part part : added) list_place(part, true);
}

void LevelIndex::renumber(const Changes& changes) {
  changes.hallways.rearrange(corners_);
  if (!changes.rooms.shifted() && !changes.hallways.shifted() && !changes.objects.shifted()) return;
  places_.renumber(
      [&](std::uint32_t number) { return part_number(changes.renumbered(part_numbered(number))); });
  for (PartsByName* names : {&ids_, &users_, &publishers_, &listeners_, &keys_, &locks_, &traits_}) {
    for (auto& [name, parts] : *names) {
      for (Part& part : parts) part = changes.renumbered(part);
    }
  }
}

void LevelIndex::list_names(Part part, bool present) {
  const auto list = [&](PartsByName& names, std::string_view name) {
    if (!name.empty()) set_member(names, name, part, present);
  };
  set_member(ids_, id_of(part), part, present);
  if (part.is_hallway()) {
    list(users_, level_.hallways[part.index].from);
    list(users_, level_.hallways[part.index].to);
  } else if (part.is_object()) {
    const Object& item = object(part);
    if (item.type->starts) list(traits_, "start");
    if (!item.type->lesson.empty()) list(traits_, "teacher");
    list(users_, item.ring);
    for (const std::string_view id : names_in(item, Role::reference)) list(users_, id);
    for (const std::string_view topic : names_in(item, Role::topic)) list(publishers_, topic);
    for (const std::string_view color : names_in(item, Role::given)) list(keys_, color);
    for (const std::string_view color : names_in(item, Role::needed)) list(locks_, color);
    for (const Reaction& reaction : item.on) list(listeners_, reaction.topic);
  }
}

void LevelIndex::list_place(Part part, bool present) {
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
  present ? places_.insert({area, part_number(part)}) : places_.erase({area, part_number(part)});
}

std::span<const Part> LevelIndex::under(const PartsByName& names, std::string_view name) {
  const auto found = names.find(name);
  return found == names.end() ? std::span<const Part>() : found->second;
}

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
    box = art::enclosing(box.value_or(tile), tile);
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

std::vector<Part> LevelIndex::homes_of(Part object) const {
  const std::optional<Rect> place = area_of(object);
  if (!place) return {};
  std::vector<Part> rooms = parts_at(place->corner());
  std::erase_if(rooms, [&](Part part) { return !part.is_room() || !area_of(part)->contains(*place); });
  const auto home = homes_.find(id_of(object));
  if (home == homes_.end()) return rooms;
  const auto room = std::ranges::find_if(rooms, [&](Part each) { return id_of(each) == home->second; });
  return room == rooms.end() ? rooms : std::vector{*room};
}

void LevelIndex::remember_homes(const Level& next) {
  const art::ListChange rooms(level_.rooms, next.rooms);
  const auto remember_in = [&](Rect area) {
    for (const Part part : parts_in(area)) {
      if (!part.is_object()) continue;
      if (const std::vector<Part> homes = homes_of(part); homes.size() == 1)
        homes_[id_of(part)] = id_of(homes[0]);
    }
  };
  if (rooms.added().empty()) return;
  for (const std::uint32_t i : rooms.removed()) remember_in(level_.rooms[i].area);
  for (const std::uint32_t i : rooms.added()) remember_in(next.rooms[i].area);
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

Rect moved(Rect area, Tile by) { return {area.x + by.x, area.y + by.y, area.w, area.h}; }

Rect grown(Rect area, int by) { return {area.x - by, area.y - by, area.w + 2 * by, area.h + 2 * by}; }

}  // namespace waydown::editor
