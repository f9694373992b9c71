#include <fmt/format.h>

#include <algorithm>

#include "core/level/layout.hpp"
#include "core/level/types/type.hpp"
#include "editor/model/edit/arranging.hpp"
#include "editor/model/edit/building.hpp"
#include "editor/model/edit/gesture.hpp"
#include "editor/model/edit/route.hpp"
#include "editor/model/edit/slots.hpp"

namespace waydown::editor {
namespace {

Rect usual_room_at(Tile centre) { return grown({centre.x, centre.y}, 2); }

Gesture only_advising(std::string advice) {
  return [advice = std::move(advice)](const Drag&) { return Outcome{.advice = advice}; };
}

/// An object of this type that a click here would only double.
std::optional<Part> same_object_at(const LevelIndex& index, Tile tile, const TypeRef& type) {
  std::vector<Part> here = objects_at(index, tile);
  if (const Room* room = index.room_at(tile)) {
    for (const Part ring : rings_of(index, *room)) here.push_back(ring);
  }
  const auto found =
      std::find_if(here.begin(), here.end(), [&](Part part) { return index.object(part).type == type; });
  return found == here.end() ? std::nullopt : std::optional(*found);
}

/// Walks the end of `path` to a tile. Going back the way it came takes steps off.
void extend_path(std::vector<Tile>& path, Tile to) {
  for (const Tile tile : line_between(path.back(), to)) {
    if (tile == path.back()) continue;
    if (path.size() > 1 && tile == path[path.size() - 2]) {
      path.pop_back();
    } else {
      path.push_back(tile);
    }
  }
}

}  // namespace

Gesture begin_room(const LevelIndex& index) {
  return [&index](const Drag& drag) -> Outcome {
    const bool is_click = !drag.moved || drag.to.tile() == drag.from.tile();
    if (is_click && !drag.released) return {.sketch = {.box = span_of(drag.from.tile(), drag.from.tile())}};
    if (const Room* room = index.room_at(drag.from.tile()); is_click && room != nullptr) {
      return {.selection = Selection{room->id}};
    }
    const Rect area = is_click ? usual_room_at(drag.from.tile()) : span_of(drag.from.tile(), drag.to.tile());
    return {.label = "Draw room",
            .edit = add_room(index, area),
            .sketch = {.box = area, .caption = size_caption(area)}};
  };
}

Gesture begin_hallway(const LevelIndex& index, const Pointer& pointer) {
  static constexpr const char* how = "Drag from one room to another to join them.";
  const Room* pressed = index.room_at(pointer.tile());
  if (pressed == nullptr) return only_advising(how);
  return [&index, from = *pressed](const Drag& drag) -> Outcome {
    const Room* to = index.room_at(drag.to.tile());
    if (to != nullptr && to->id != from.id) {
      return {.label = "Draw hallway", .edit = add_hallway(index, from, *to), .sketch = {.target = to->area}};
    }
    const Rect area = usual_room_at(drag.to.tile());
    const std::vector<Part> near = index.parts_in(grown(area, 1));
    if (!near.empty() && near.front().is_room()) {
      return {.sketch = {.target = from.area, .lead_from = art::centre_of(from.area.centre())},
              .advice = how};
    }
    return {.label = "Draw hallway and room",
            .edit = add_branch(index, from, area),
            .sketch = {.box = area, .caption = "New room"}};
  };
}

Gesture begin_placing(const LevelIndex& index, Selection& selection, const Pointer& pointer,
                      const TypeRef& type) {
  const std::optional<Part> twin = pointer.shift ? std::nullopt : same_object_at(index, pointer.tile(), type);
  if (twin) selection = {index.id_of(*twin)};
  return [&index, type, twin](const Drag& drag) -> Outcome {
    const Tile from = drag.from.tile();
    const Tile to = drag.moved ? drag.to.tile() : from;
    if (twin && from == to) return {};
    if (twin && index.object(*twin).ring.empty()) {
      return {.label = step_label("Move", index, {&*twin, 1}),
              .edit = move_parts(index, {&*twin, 1}, to - from)};
    }
    const Rect place = span_of(type->may_be_wide ? from : to, to);
    return {.label = fmt::format("Place {}", type->name),
            .edit = add_object(index, type, place),
            .sketch = {.caption = place.w * place.h > 1 ? size_caption(place) : ""}};
  };
}

Gesture begin_wire(const LevelIndex& index, std::optional<Part> source) {
  static constexpr const char* how = "Drag from an object, such as a button, to the one it should act on.";
  if (!source) return only_advising(how);
  if (const Type& type = *index.object(*source).type; !can_start_wire(type)) {
    return only_advising(fmt::format("A {} never fires, so no wire can begin at it.", type.noun));
  }
  return [&index, source = *source](const Drag& drag) -> Outcome {
    Outcome outcome{.selection = Selection{index.id_of(source)}, .advice = how};
    outcome.sketch.lead_from = art::box_of(index.area_of(source).value_or(Rect{})).centre();
    const std::optional<Part> target = drag.moved ? pick_object(index, drag.to.tile()) : std::nullopt;
    if (!target) return outcome;
    const std::vector<Effect> effects = possible_effects(index.object(source), index.object(*target));
    if (effects.empty()) return outcome;
    outcome.sketch.target = index.area_of(*target);
    outcome.sketch.caption =
        fmt::format("{} {}", effect_name(index.object(source), index.object(*target), effects.front()),
                    index.id_of(*target));
    if (!drag.released) return outcome;
    return {.label = "Wire",
            .edit = selecting(wire(index, source, *target, effects.front()), index.id_of(*target)),
            .link = Link{source, *target, effects.front()}};
  };
}

Gesture begin_route(const LevelIndex& index, Selection& selection, const Pointer& pointer) {
  std::vector<Part> candidates = objects_at(index, pointer.tile());
  if (selection.size() == 1) {
    for (const Part part : parts_named(index, selection)) candidates.push_back(part);
  }
  std::erase_if(candidates, [&](Part part) {
    return !part.is_object() || !index.object(part).place ||
           field_of_kind(*index.object(part).type, FieldKind::route) == nullptr;
  });
  if (candidates.empty()) return only_advising("Drag from a monster along the way it should patrol.");
  const Part monster = candidates.front();
  selection = {index.id_of(monster)};
  return [&index, monster, path = std::vector{index.area_of(monster)->corner()}](const Drag& drag) mutable {
    extend_path(path, drag.to.tile());
    if (path.size() == 1) return Outcome{};
    Edit edit{index.level()};
    Object& object = edit.level.objects.edit(monster.index);
    const FieldDefinition& route = *field_of_kind(*object.type, FieldKind::route);
    make_hold(object, route.shown_if);
    object.set(route.name, route_along(path));
    return Outcome{.label = "Draw patrol route",
                   .edit = std::move(edit),
                   .sketch = {.caption = path.back() == path.front() ? "Round and round" : "There and back"}};
  };
}

}  // namespace waydown::editor
