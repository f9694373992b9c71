#include "editor/model/edit/building.hpp"

#include <algorithm>
#include <set>

#include "core/level/doorway.hpp"
#include "core/level/layout.hpp"
#include "core/level/types/type.hpp"
#include "editor/model/edit/arranging.hpp"
#include "editor/model/edit/loose_paint.hpp"
#include "editor/model/edit/names.hpp"
#include "editor/model/edit/painting.hpp"
#include "editor/model/edit/slots.hpp"

namespace waydown::editor {
namespace {

int rooms_cut(const LevelIndex& index, const Hallway& hallway, Rect from, Rect to) {
  std::set<Part> cut;
  const std::vector<Tile> path = hallway_corners(hallway, from, to);
  for (std::size_t i = 1; i < path.size(); ++i) {
    for (const Part part : index.parts_in(span_of(path[i - 1], path[i]))) {
      if (part.is_room()) cut.insert(part);
    }
  }
  return static_cast<int>(cut.size());
}

/// Whether the hallway runs along the side of a room, which would open that wall for a door to be skirted.
bool grazes(const Hallway& hallway, Rect from, Rect to) {
  const std::vector<Tile> tiles = tiles_along(hallway_corners(hallway, from, to));
  return std::count_if(tiles.begin(), tiles.end(), [&](Tile tile) {
           return !from.contains(tile) && !to.contains(tile) &&
                  (grown(from, 1).contains(tile) || grown(to, 1).contains(tile));
         }) > 2;
}

Hallway new_hallway(const LevelIndex& index, const Room& from, const Room& to) {
  const Hallway across{.id = fresh_id(index, "hallway"), .from = from.id, .to = to.id};
  Hallway down = across;
  down.bend = Bend::vertical;
  const auto cost = [&](const Hallway& hallway) {
    return 2 * rooms_cut(index, hallway, from.area, to.area) + (grazes(hallway, from.area, to.area) ? 1 : 0);
  };
  return cost(down) < cost(across) ? down : across;
}

Object new_object(const LevelIndex& index, const TypeRef& type) {
  const bool plain_id = type->starts && !index.find(type->name);
  Object object{.id = plain_id ? type->name : fresh_id(index, type->name), .type = type};
  // A preset's colour is the designer's choice.
  if (type->builtin && !type->look.tint.empty()) object.set(type->look.tint, unused_key_color(index));
  for (const FieldDefinition& field : type->fields) {
    if (field.when_placed) object.set(field.name, *field.when_placed);
  }
  return object;
}

std::set<Part> doomed_with(const LevelIndex& index, std::span<const Part> parts) {
  const std::vector<Part> listed = with_contents(index, parts);
  std::set<Part> doomed(listed.begin(), listed.end());
  for (const Part part : listed) {
    if (!part.is_room()) continue;
    for (const Part user : index.users_of(index.id_of(part))) {
      if (user.is_hallway()) doomed.insert(user);
    }
  }
  const auto keeps_floor = [&](Part rider) {
    const Tile tile = index.area_of(rider)->centre();
    const std::vector<Part> under = index.parts_at(tile);
    return paint_at(index.level(), tile) == '.' || std::any_of(under.begin(), under.end(), [&](Part part) {
             return !part.is_object() && !doomed.contains(part);
           });
  };
  for (const Part part : std::vector(doomed.begin(), doomed.end())) {
    if (!part.is_hallway()) continue;
    for (const Part rider : objects_on_hallway(index, part.index)) {
      if (!keeps_floor(rider)) doomed.insert(rider);
    }
  }
  return doomed;
}

void drop_links_to(const LevelIndex& index, Level& level, const std::set<Part>& doomed) {
  const auto all_doomed = [&](std::span<const Part> parts) {
    return std::all_of(parts.begin(), parts.end(), [&](Part part) { return doomed.contains(part); });
  };
  const auto edit_each = [&](std::span<const Part> parts, const auto& change) {
    for (const Part part : parts) {
      if (part.is_object() && !doomed.contains(part)) change(level.objects.edit(part.index));
    }
  };
  std::set<std::string_view> published, heard, colors;
  for (const Part part : doomed) {
    if (!part.is_object()) continue;
    const Object& gone = index.object(part);
    for (const std::string_view topic : names_in(gone, Role::topic)) published.insert(topic);
    for (const Reaction& reaction : gone.on) heard.insert(reaction.topic);
    for (const std::string_view color : names_in(gone, Role::given)) colors.insert(color);
    edit_each(index.users_of(gone.id),
              [&](Object& user) { replace_names(user, Role::reference, gone.id, {}); });
  }
  for (const std::string_view topic : published) {
    if (is_game_topic(topic) || !all_doomed(index.publishers_of(topic))) continue;
    edit_each(index.listeners_of(topic), [&](Object& listener) {
      std::erase_if(listener.on, [&](const Reaction& reaction) { return reaction.topic == topic; });
    });
  }
  for (const std::string_view topic : heard) {
    if (!all_doomed(index.listeners_of(topic))) continue;
    edit_each(index.publishers_of(topic),
              [&](Object& publisher) { replace_names(publisher, Role::topic, topic, {}); });
  }
  for (const std::string_view color : colors) {
    if (all_doomed(index.keys_of(color)))
      edit_each(index.locks_of(color), [&](Object& lock) { replace_names(lock, Role::needed, color, {}); });
  }
}

template <class T>
void erase_doomed(SharedList<T>& list, Part::Kind kind, const std::set<Part>& doomed) {
  const auto first = doomed.lower_bound({kind, 0});
  if (first == doomed.end() || first->kind != kind) return;
  std::size_t at = 0;
  list.erase_if([&](const T&) { return doomed.contains({kind, at++}); });
}

}  // namespace

Edit add_room(const LevelIndex& index, Rect area) {
  Edit edit = selecting(index.level(), fresh_id(index, "room"));
  if (edit.level.rooms.empty() && index.starts().empty()) {
    const Tile centre = area.centre();
    edit.level.objects.push_back({.id = index.find("start") ? fresh_id(index, "start") : "start",
                                  .type = "start",
                                  .place = Rect{centre.x, centre.y}});
  }
  edit.level.rooms.push_back({.id = edit.selection->front(), .area = area});
  return edit;
}

Edit add_hallway(const LevelIndex& index, const Room& from, const Room& to) {
  Level level = index.level();
  for (const Part user : index.users_of(from.id)) {
    if (!user.is_hallway()) continue;
    const Hallway& hallway = level.hallways[user.index];
    if (hallway.via.empty() && (hallway.from == to.id || hallway.to == to.id))
      return selecting(level, hallway.id);
  }
  const Hallway hallway = new_hallway(index, from, to);
  level.hallways.push_back(hallway);
  return selecting(std::move(level), hallway.id);
}

Edit add_branch(const LevelIndex& index, const Room& from, Rect area) {
  Edit edit = add_room(index, area);
  edit.level.hallways.push_back(new_hallway(index, from, {.id = edit.selection->front(), .area = area}));
  return edit;
}

Edit add_object(const LevelIndex& index, const TypeRef& type, Rect place) {
  Level level = index.level();
  if (!type->may_be_wide) place.w = place.h = 1;
  if (type->starts && !index.starts().empty()) {
    const Part start = index.starts().front();
    level.objects.edit(start.index).place = place;
    return selecting(std::move(level), index.id_of(start));
  }
  const Room* room = index.room_at(place.corner());
  if (type->may_ring && room != nullptr && place.w == 1 && place.h == 1)
    return add_ring(index, type, room->id);
  if (type->doorway && fits_doorway(place, [&](Tile tile) { return index.is_floor(tile); })) {
    paint_area(level, index, place, Paint::floor);
  }
  Object object = new_object(index, type);
  object.place = place;
  level.objects.push_back(object);
  return selecting(std::move(level), object.id);
}

Edit add_ring(const LevelIndex& index, const TypeRef& type, const std::string& room) {
  Object object = new_object(index, type);
  object.ring = room;
  Edit edit = selecting(index.level(), object.id);
  edit.level.objects.push_back(std::move(object));
  return edit;
}

Object as_type(const Object& object, const TypeRef& type) {
  if (object.type == type) return object;
  Object changed = object;
  changed.retype(type);
  if (!type->may_ring) changed.ring.clear();
  if (!type->can_fire) {
    changed.publishes = changed.after = "";
    changed.required = changed.obtainable = false;
  }
  if (changed.place && !type->may_be_wide) changed.place->w = changed.place->h = 1;
  for (const FieldDefinition& field : type->fields) {
    if (field.when_placed && object.type->field(field.name) == nullptr)
      changed.set(field.name, *field.when_placed);
  }
  for (Reaction& reaction : changed.on) {
    if (type->action_index(reaction.action) < 0) reaction.action.clear();
  }
  return changed;
}

Level remove_parts(const LevelIndex& index, std::span<const Part> parts, Links links,
                   std::optional<Rect> paint) {
  Level level = index.level();
  const std::set<Part> doomed = doomed_with(index, parts);
  if (links == Links::drop) drop_links_to(index, level, doomed);
  for (const Tile tile : paint_with(index, parts, paint)) set_paint(level, tile, ' ');
  trim_paint(level);
  erase_doomed(level.rooms, Part::Kind::room, doomed);
  erase_doomed(level.hallways, Part::Kind::hallway, doomed);
  erase_doomed(level.objects, Part::Kind::object, doomed);
  return level;
}

}  // namespace waydown::editor
