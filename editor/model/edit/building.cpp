#include "editor/model/edit/building.hpp"

#include <algorithm>
#include <set>

#include "core/level/layout.hpp"
#include "core/level/vocabulary.hpp"
#include "editor/model/edit/arranging.hpp"
#include "editor/model/edit/loose_paint.hpp"
#include "editor/model/edit/names.hpp"
#include "editor/model/edit/painting.hpp"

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

/// A colour that no key has yet, so that each new key fits only the lock that it is wired to.
std::string unused_key_color(const LevelIndex& index) {
  for (const char* color : {"gold", "red", "blue", "green", "purple", "silver"}) {
    if (index.keys_of(color).empty()) return color;
  }
  return "gold";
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
    published.insert({gone.publishes, gone.publishes_up});
    for (const Reaction& reaction : gone.on) heard.insert(reaction.topic);
    colors.insert(key_given(gone));
    edit_each(index.users_of(gone.id), [&](Object& pupil) {
      if (pupil.taught_by == gone.id) pupil.taught_by.clear();
    });
  }
  for (const std::string_view topic : published) {
    if (is_game_topic(topic) || !all_doomed(index.publishers_of(topic))) continue;
    edit_each(index.listeners_of(topic), [&](Object& listener) {
      std::erase_if(listener.on, [&](const Reaction& reaction) { return reaction.topic == topic; });
    });
  }
  for (const std::string_view topic : heard) {
    if (!all_doomed(index.listeners_of(topic))) continue;
    edit_each(index.publishers_of(topic), [&](Object& publisher) {
      if (publisher.publishes == topic) publisher.publishes.clear();
      if (publisher.publishes_up == topic) publisher.publishes_up.clear();
    });
  }
  for (const std::string_view color : colors) {
    if (all_doomed(index.keys_of(color)))
      edit_each(index.locks_of(color), [](Object& lock) { lock.key.clear(); });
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
  if (edit.level.rooms.empty() && index.of_type(ObjectType::start).empty()) {
    const Tile centre = area.centre();
    edit.level.objects.push_back({.id = index.find("start") ? fresh_id(index, "start") : "start",
                                  .type = ObjectType::start,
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

Edit add_object(const LevelIndex& index, ObjectType type, Rect place) {
  Level level = index.level();
  if (!may_be_wide(type)) place.w = place.h = 1;
  if (type == ObjectType::start && !index.of_type(type).empty()) {
    const Part start = index.of_type(type).front();
    level.objects.edit(start.index).place = place;
    return selecting(std::move(level), index.id_of(start));
  }
  const Room* room = index.room_at(place.corner());
  if (may_ring(type) && room != nullptr && place.w == 1 && place.h == 1)
    return add_ring(index, type, room->id);
  const bool plain_id = type == ObjectType::start && !index.find("start");
  Object object{.id = plain_id ? "start" : fresh_id(index, name_of(type)), .type = type, .place = place};
  if (type == ObjectType::key) object.color = unused_key_color(index);
  level.objects.push_back(object);
  return selecting(std::move(level), object.id);
}

Edit add_ring(const LevelIndex& index, ObjectType type, const std::string& room) {
  Edit edit = selecting(index.level(), fresh_id(index, name_of(type)));
  edit.level.objects.push_back({.id = edit.selection->front(), .type = type, .ring = room});
  return edit;
}

Object as_type(const Object& object, ObjectType type) {
  if (object.type == type) return object;
  Object changed{.id = object.id,
                 .type = type,
                 .place = object.place,
                 .ring = may_ring(type) ? object.ring : "",
                 .hidden = object.hidden,
                 .publishes = can_fire(type) ? object.publishes : "",
                 .on = object.on,
                 .taught_by = object.taught_by,
                 .name = object.name,
                 .sprite = object.sprite,
                 .props = object.props,
                 .unknown = object.unknown};
  if (changed.place && !may_be_wide(type)) changed.place->w = changed.place->h = 1;
  if (may_ring(type) || type == ObjectType::counter) changed.once = object.once;
  if (can_be_locked(type)) changed.key = object.key;
  for (Reaction& reaction : changed.on) {
    if (!has_verb(type, reaction.verb)) reaction.verb = Verb::none;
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
