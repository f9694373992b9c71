#include "editor/panels/edit/overlays.hpp"

#include <algorithm>

#include "core/level/types/type.hpp"
#include "editor/model/edit/bounds.hpp"
#include "editor/model/edit/loose_paint.hpp"
#include "editor/panels/widgets/widgets.hpp"

namespace waydown::ui {
namespace {

using editor::Handle;
using editor::Tool;

/// A larger selection is outlined only where it can be seen, and close up.
constexpr std::size_t most_outlined = 300;
/// Not the accent colour, which rings have.
constexpr ImU32 selection_ink = color::rgb(0xffffff);

void outline_area(ImDrawList& list, const Camera& camera, Rect area, ImU32 ink, float tint = 0) {
  const ImVec2 min = camera.corner(area.corner());
  const ImVec2 max = camera.to_screen(art::box_of(area).max);
  if (tint > 0) list.AddRectFilled(min, max, color::faded(ink, tint));
  list.AddRect({min.x - 1, min.y - 1}, {max.x + 1, max.y + 1}, ink, 0, 0, px(2));
}

void outline_part(ImDrawList& list, const Camera& camera, const editor::LevelIndex& index, editor::Part part,
                  ImU32 ink) {
  if (!part.is_hallway()) {
    if (const std::optional<Rect> area = index.area_of(part)) outline_area(list, camera, *area, ink);
    return;
  }
  for (const Tile corner : index.corners(part.index)) list.PathLineTo(camera.middle(corner));
  list.PathStroke(color::faded(ink, 0.8F), 0, px(3));
}

void draw_handle(ImDrawList& list, const Camera& camera, const Handle& handle) {
  const ImVec2 at = camera.to_screen(handle.at);
  if (handle.kind == Handle::Kind::resize) {
    list.AddRectFilled({at.x - px(5), at.y - px(5)}, {at.x + px(5), at.y + px(5)}, color::canvas);
    list.AddRectFilled({at.x - px(3), at.y - px(3)}, {at.x + px(3), at.y + px(3)}, color::accent);
    return;
  }
  const bool is_port = handle.kind == Handle::Kind::wire;
  list.AddCircleFilled(at, px(is_port ? 10 : 8), color::canvas, 16);
  list.AddCircleFilled(at, px(is_port ? 8 : 6), is_port ? color::wire : color::accent, 16);
  if (!is_port) return;
  const ImVec2 size = text_size(icon::bolt, Font::small);
  draw_text(list, {at.x - size.x / 2 + 1, at.y - size.y / 2}, color::canvas, icon::bolt, Font::small);
}

void caption_pointer(ImDrawList& list, const Camera& camera, const editor::Pointer& pointer,
                     std::string_view text) {
  if (text.empty()) return;
  const ImVec2 at = camera.to_screen(pointer.at);
  const float left = std::min(at.x + px(16), camera.max().x - text_size(text, Font::small).x - px(16));
  draw_plate(list, {left, std::min(at.y + px(38), camera.max().y - px(4))}, text, color::text);
}

ImGuiMouseCursor resize_cursor(Tile side) {
  if (side.x == 0) return ImGuiMouseCursor_ResizeNS;
  if (side.y == 0) return ImGuiMouseCursor_ResizeEW;
  return side.x == side.y ? ImGuiMouseCursor_ResizeNWSE : ImGuiMouseCursor_ResizeNESW;
}

void hover_to_select(EditContext& context, ImDrawList& list, const editor::Pointer& pointer) {
  const editor::LevelIndex& index = context.editor.index();
  const std::vector<editor::Part>& selected = context.editor.selected();
  if (const auto handle = selected.size() == 1 ? handle_at(index, selected.front(), pointer) : std::nullopt) {
    if (handle->kind == Handle::Kind::resize) return ImGui::SetMouseCursor(resize_cursor(handle->side));
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    return caption_pointer(
        list, context.camera, pointer,
        handle->kind == Handle::Kind::wire ? "Drag to wire" : "Drag to move, click to remove");
  }
  const std::optional<editor::Part> part = editor::pick(index, pointer.tile());
  if (!part || std::binary_search(selected.begin(), selected.end(), *part)) return;
  outline_part(list, context.camera, index, *part, color::faded(color::text, 0.35F));
  if (!part->is_room())
    caption_pointer(list, context.camera, pointer, ellipsized(index.id_of(*part), px(240)));
}

void hover_to_place(EditContext& context, ImDrawList& list, Tile tile) {
  Object object{.type = context.editor.choice.object_type};
  Rect area{tile.x, tile.y};
  if (const Room* room = context.editor.index().room_at(tile); room != nullptr && object.type->may_ring) {
    object.ring = room->id;
    area = room->area;
  }
  context.map.draw_preview(list, context.camera, object, area, 0.6F);
  outline_area(list, context.camera, area, color::faded(color::text, 0.35F));
}

/// The level's edge as it will be, and the floor that lies beyond the present one.
void draw_growth(EditContext& context, ImDrawList& list, const editor::Edit& edit) {
  const Rect frame = frame_after_edit(context.editor.document().committed(), edit);
  if (frame == edit.level.bounds()) return;
  const ImU32 ink = editor::is_allowed_size(frame) ? color::info : color::error;
  outline_area(list, context.camera, frame, color::faded(ink, 0.6F));
  const ImVec2 corner = context.camera.corner(frame.corner());
  draw_plate(list,
             {std::max(corner.x, context.camera.min().x + px(8)),
              std::max(corner.y - px(4), context.camera.min().y + px(28))},
             editor::is_allowed_size(frame) ? "The level grows to " + editor::size_caption(frame)
                                            : "Too large for a level",
             ink);
  for (const editor::Edit::Patch& patch : edit.beyond) {
    list.AddRectFilled(context.camera.corner(patch.area.corner()),
                       context.camera.to_screen(art::box_of(patch.area).max), color::control_hover);
  }
}

}  // namespace

float handle_reach(const Camera& camera) { return px(6) / camera.tile_size(); }

void draw_selection(EditContext& context, ImDrawList& list) {
  const Camera& camera = context.camera;
  const editor::LevelIndex& index = context.editor.index();
  const std::vector<editor::Part>& selected = context.editor.selected();
  const std::optional<editor::Edit>& edit = context.editor.outcome().edit;
  const editor::Selection& ids =
      edit && edit->selection ? *edit->selection : context.editor.document().selection();
  if (const std::optional<Rect> paint = editor::selected_paint(ids))
    outline_area(list, camera, *paint, selection_ink, 0.08F);
  if (selected.size() <= most_outlined) {
    for (const editor::Part part : selected) outline_part(list, camera, index, part, selection_ink);
  } else if (camera.tile_size() >= px(12)) {
    for (const editor::Part part : index.parts_in(camera.visible())) {
      if (!std::binary_search(selected.begin(), selected.end(), part)) continue;
      outline_part(list, camera, index, part, selection_ink);
    }
  } else {
    for (std::size_t i = 0; i < selected.size(); i += selected.size() / most_outlined + 1) {
      outline_part(list, camera, index, selected[i], selection_ink);
    }
  }
  if (selected.size() != 1 || context.editor.choice.tool != Tool::select) return;
  for (const Handle& handle : handles_of(index, selected.front(), handle_reach(camera))) {
    draw_handle(list, camera, handle);
  }
}

void draw_hover(EditContext& context, ImDrawList& list, const editor::Pointer& pointer) {
  const editor::ToolChoice& choice = context.editor.choice;
  const editor::LevelIndex& index = context.editor.index();
  const Tile tile = pointer.tile();
  Rect area{tile.x, tile.y};
  switch (choice.tool) {
    case Tool::select: return hover_to_select(context, list, pointer);
    case Tool::object: return hover_to_place(context, list, tile);
    case Tool::hallway:
      if (const Room* room = index.room_at(tile)) area = room->area;
      break;
    case Tool::wire:
      if (const std::optional<editor::Part> source = editor::pick_object(index, tile)) {
        return outline_part(list, context.camera, index, *source, color::wire);
      }
      break;
    case Tool::brush:
    case Tool::line:
    case Tool::eraser: area = choice.brush_at(tile); break;
    default: break;
  }
  outline_area(list, context.camera, area, color::faded(color::text, 0.45F), 0.15F);
}

void draw_gesture(EditContext& context, ImDrawList& list, const editor::Pointer& pointer) {
  const Camera& camera = context.camera;
  const editor::Outcome& outcome = context.editor.outcome();
  const editor::Sketch& sketch = outcome.sketch;
  const bool is_hallway = context.editor.choice.tool == Tool::hallway;
  if (outcome.edit) draw_growth(context, list, *outcome.edit);
  if (sketch.box) outline_area(list, camera, *sketch.box, color::accent, 0.1F);
  if (sketch.target)
    outline_area(list, camera, *sketch.target, is_hallway ? color::accent : color::wire, 0.12F);
  if (sketch.lead_from && is_hallway) {
    list.AddLine(camera.to_screen(*sketch.lead_from), camera.to_screen(pointer.at), color::accent, px(3));
  } else if (sketch.lead_from) {
    context.map.draw_wire(list, camera, *sketch.lead_from, pointer.at, color::wire);
  }
  caption_pointer(list, camera, pointer, sketch.caption);
}

}  // namespace waydown::ui
