#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/base/text.hpp"
#include "core/level/layout.hpp"
#include "core/level/types/type.hpp"
#include "editor/model/edit/arranging.hpp"
#include "editor/model/edit/gesture.hpp"
#include "editor/model/edit/loose_paint.hpp"

namespace waydown::editor {
namespace {

Rect with_edges_at(Rect area, Tile side, art::Point at) {
  const Tile line = Pointer{at + art::Point{0.5F, 0.5F}}.tile();
  const auto move_edge = [](int& start, int& size, int edge, int to) {
    const int end = start + size;
    if (edge < 0) start = std::min(to, end - 1);
    if (edge != 0) size = edge < 0 ? end - start : std::max(1, to - start);
  };
  move_edge(area.x, area.w, side.x, line.x);
  move_edge(area.y, area.h, side.y, line.y);
  return area;
}

Gesture resizing(const LevelIndex& index, Part part, Tile side) {
  return [&index, part, side](const Drag& drag) -> Outcome {
    if (!drag.moved) return {};
    const Rect area = with_edges_at(*index.area_of(part), side, drag.to.at);
    return {.label = step_label("Resize", index, {&part, 1}),
            .edit = Edit{resize_part(index, part, area)},
            .sketch = {.caption = size_caption(area)}};
  };
}

/// Pulls a hallway by one of its waypoints, or by a new one. A click on a waypoint removes it.
Gesture pulling_hallway(const LevelIndex& index, std::size_t hallway, std::size_t slot, bool is_new) {
  return [&index, hallway, slot, is_new](const Drag& drag) -> Outcome {
    Hallway route = index.level().hallways[hallway];
    const auto at = route.via.begin() + static_cast<std::ptrdiff_t>(slot);
    if (is_new) {
      if (!drag.moved || drag.to.tile() == drag.from.tile()) return {};
      route.via.insert(at, drag.to.tile());
    } else if (drag.moved) {
      *at = drag.to.tile();
    } else {
      if (!drag.released) return {};
      route.via.erase(at);
    }
    return {.label = "Re-route hallway", .edit = Edit{reroute_hallway(index, hallway, route)}};
  };
}

Gesture gripping(const LevelIndex& index, Part part, const Handle& handle) {
  if (handle.kind == Handle::Kind::wire) return begin_wire(index, part);
  if (handle.kind == Handle::Kind::resize) return resizing(index, part, handle.side);
  return pulling_hallway(index, part.index, handle.waypoint, false);
}

/// A drag selects what is in a box, on top of `kept`; a click leaves `on_click` selected.
Gesture boxing(const LevelIndex& index, Selection kept, Selection on_click) {
  return [&index, kept = std::move(kept), on_click = std::move(on_click)](const Drag& drag) -> Outcome {
    if (!drag.moved) return {.selection = on_click};
    const Rect box = span_of(drag.from.tile(), drag.to.tile());
    if (!drag.released) return {.sketch = {.box = box}};
    std::set<Part> parts;
    for (const Part part : parts_named(index, kept)) parts.insert(part);
    for (const Part part : pick_in_box(index, box)) parts.insert(part);
    const std::optional<Rect> paint = loose_paint_in(index, box);
    return {.selection = with_paint(ids_of(index, std::vector(parts.begin(), parts.end())),
                                    paint ? paint : selected_paint(kept))};
  };
}

Gesture moving(const LevelIndex& index, std::vector<Part> parts, Part on_click) {
  // A ring has no place of its own, so it is a handle on its room.
  if (parts.size() == 1 && parts.front().is_object()) {
    const std::string& ring = index.object(parts.front()).ring;
    if (!ring.empty() && index.room(ring) != nullptr) parts = {*index.find(ring)};
  }
  return [&index, parts = std::move(parts), on_click](const Drag& drag) -> Outcome {
    if (!drag.moved) return {.selection = Selection{index.id_of(on_click)}};
    return {.label = step_label("Move", index, parts),
            .edit = move_parts(index, parts, drag.to.tile() - drag.from.tile())};
  };
}

Gesture moving_with_paint(const LevelIndex& index, const Selection& selection, std::optional<Part> on_click) {
  return [&index, parts = parts_named(index, selection), selection, on_click](const Drag& drag) -> Outcome {
    if (!drag.moved) return {.selection = on_click ? Selection{index.id_of(*on_click)} : Selection{}};
    return {.label = "Move tiles",
            .edit = move_selection(index, selection, parts, drag.to.tile() - drag.from.tile())};
  };
}

}  // namespace

Edit move_selection(const LevelIndex& index, const Selection& selection, std::span<const Part> parts,
                    Tile by) {
  const std::optional<Rect> paint = selected_paint(selection);
  Edit edit = move_parts(index, parts, by, paint);
  if (paint) edit.selection = with_paint(selection, moved(*paint, by));
  return edit;
}

Gesture begin_selecting(const LevelIndex& index, Selection& selection, const Pointer& pointer) {
  const std::vector<Part> selected = parts_named(index, selection);
  if (selected.size() == 1 && !pointer.shift) {
    if (const auto handle = handle_at(index, selected.front(), pointer)) {
      return gripping(index, selected.front(), *handle);
    }
  }
  const Tile tile = pointer.tile();
  const std::optional<Part> top = pick(index, tile);
  if (pointer.shift) return boxing(index, selection, top ? toggled(selection, index.id_of(*top)) : selection);

  const auto is_selected = [&](Part part) {
    return std::binary_search(selected.begin(), selected.end(), part);
  };
  if (const std::optional<Rect> paint = selected_paint(selection);
      paint && (paint->contains(tile) || (top && is_selected(*top)))) {
    return moving_with_paint(index, selection, top);
  }
  if (!top) return boxing(index, {}, {});
  // Where rooms overlap, the one in hand stays in hand.
  if (top->is_room() && selected.size() == 1 && selected[0].is_room() &&
      index.area_of(selected[0])->contains(tile)) {
    return moving(index, selected, *top);
  }
  const std::vector<Part> stack = objects_at(index, tile);
  const auto held = std::find_if(stack.begin(), stack.end(), is_selected);
  if (held != stack.end() && (held == stack.begin() || index.object(*held).ring.empty())) {
    // Another click goes down through objects that share a tile.
    const bool deeper = selected.size() == 1 && std::next(held) != stack.end();
    return moving(index, selected, deeper ? *std::next(held) : stack.front());
  }
  const bool on_group = selected.size() > 1 && (is_selected(*top) || [&] {
                          const std::vector<Part> group = with_contents(index, selected);
                          return std::binary_search(group.begin(), group.end(), *top);
                        }());
  if (on_group) return moving(index, selected, *top);
  selection = {index.id_of(*top)};
  if (top->is_hallway())
    return pulling_hallway(index, top->index, waypoint_slot(index, top->index, tile), true);
  return moving(index, {*top}, *top);
}

std::string step_label(std::string_view verb, const LevelIndex& index, std::span<const Part> parts) {
  if (parts.empty()) return fmt::format("{} tiles", verb);
  if (parts.size() != 1) return fmt::format("{} {}", verb, count_of(parts.size(), "thing"));
  const Part part = parts.front();
  return fmt::format("{} {}", verb,
                     part.is_room()      ? "room"
                     : part.is_hallway() ? "hallway"
                                         : std::string_view(index.object(part).type->name));
}

Selection toggled(Selection selection, const std::string& id) {
  if (std::erase(selection, id) == 0)
    selection.insert(selection.end() - (selected_paint(selection) ? 1 : 0), id);
  return selection;
}

Selection ids_of(const LevelIndex& index, std::span<const Part> parts) {
  Selection ids;
  for (const Part part : parts) ids.push_back(index.id_of(part));
  return ids;
}

std::string size_caption(Rect area) { return fmt::format("{} × {}", area.w, area.h); }

}  // namespace waydown::editor
