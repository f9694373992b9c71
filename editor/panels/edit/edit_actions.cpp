#include "editor/panels/edit/edit_actions.hpp"

#include <algorithm>
#include <memory>

#include "core/base/text.hpp"
#include "editor/model/edit/building.hpp"
#include "editor/model/edit/commands.hpp"
#include "editor/model/edit/loose_paint.hpp"
#include "editor/panels/widgets/icons.hpp"

namespace waydown::ui {
namespace {

void add_editing(EditContext& c, editor::Action action) {
  action.modes = {editor::Mode::edit};
  c.workspace.actions.add(std::move(action));
}

std::optional<Rect> selection_box(EditContext& c) {
  std::optional<Rect> box = editor::selected_paint(c.editor.document().selection());
  for (const editor::Part part : c.editor.selected()) {
    if (const auto area = c.editor.index().area_of(part)) box = art::enclosing(box.value_or(*area), *area);
  }
  return box;
}

void reveal_selection(EditContext& c) {
  const std::optional<Rect> box = selection_box(c);
  if (box && !c.camera.visible().overlaps(*box)) c.reveal(*box);
}

void add_clipboard_actions(EditContext& c) {
  const auto any_selected = [&c] { return c.editor.has_selection(); };
  add_editing(c, {.id = "edit.cut",
                  .label = "Cut",
                  .menu = "Edit",
                  .shortcuts = {"Ctrl+X"},
                  .icon = icon::scissors,
                  .enabled = any_selected,
                  .run = [&c] { ImGui::SetClipboardText(cut_selection(c.editor).c_str()); }});
  add_editing(c, {.id = "edit.copy",
                  .label = "Copy",
                  .menu = "Edit",
                  .shortcuts = {"Ctrl+C"},
                  .icon = icon::copy,
                  .hint = "A room comes with all that is in it",
                  .enabled = any_selected,
                  .run = [&c] { ImGui::SetClipboardText(copy_selection(c.editor).c_str()); }});
  add_editing(c, {.id = "edit.paste",
                  .label = "Paste",
                  .menu = "Edit",
                  .shortcuts = {"Ctrl+V"},
                  .icon = icon::paste,
                  .hint = "At the mouse, in this level or any other",
                  .run = [&c] {
                    const char* text = ImGui::GetClipboardText();
                    c.editor.use(editor::Tool::select);
                    paste_text(c.editor, text == nullptr ? "" : text, c.cursor);
                    if (!c.cursor) reveal_selection(c);
                  }});
  add_editing(c, {.id = "edit.duplicate",
                  .label = "Duplicate",
                  .menu = "Edit",
                  .shortcuts = {"Ctrl+D"},
                  .icon = icon::clone,
                  .enabled = any_selected,
                  .run = [&c] {
                    duplicate_selection(c.editor);
                    reveal_selection(c);
                  }});
  add_editing(c, {.id = "edit.delete",
                  .label = "Delete",
                  .menu = "Edit",
                  .shortcuts = {"Delete", "Backspace"},
                  .icon = icon::trash,
                  .hint = "Also removes the links to it, and what is in a room",
                  .enabled = any_selected,
                  .run = [&c] { delete_selection(c.editor); }});
}

void step_back(editor::LevelEditor& editor) {
  if (editor.in_gesture()) return editor.cancel();
  if (editor.choice.tool != editor::Tool::select) return editor.use(editor::Tool::select);
  editor.select({});
}

void add_selection_actions(EditContext& c) {
  add_editing(c, {.id = "edit.select_all",
                  .label = "Select all",
                  .menu = "Edit",
                  .group = 1,
                  .shortcuts = {"Ctrl+A"},
                  .icon = icon::object_group,
                  .run = [&c] { select_all(c.editor); }});
  add_editing(c, {.id = "edit.escape",
                  .label = "Cancel the drag, put the tool down, or select nothing",
                  .shortcuts = {"Escape"},
                  .run = [&c] { step_back(c.editor); }});
  add_editing(c, {.id = "edit.rename",
                  .label = "Rename",
                  .menu = "Edit",
                  .group = 1,
                  .shortcuts = {"F2"},
                  .icon = icon::pencil,
                  .hint = "Changes the id, and every use of it",
                  .enabled = [&c] { return c.editor.selected().size() == 1; },
                  .run = [&c] { c.wanted_field = "Id"; }});
}

void add_nudge_actions(EditContext& c) {
  const auto total = std::make_shared<Tile>();
  const auto add = [&](const std::string& key, Tile step) {
    add_editing(c, {.id = "edit.nudge_" + lower_case(key),
                    .label = "Nudge " + lower_case(key),
                    .menu = "Edit/Nudge",
                    .group = 1,
                    .shortcuts = {key, "Shift+" + key},
                    .hint = "By one tile, or by five with Shift",
                    .repeats = true,
                    .enabled = [&c] { return c.editor.has_selection(); },
                    .run =
                        [&c, total, step] {
                          // A run of nudges is one move, so a room picks nothing up on its way.
                          if (!c.editor.amending(step_label("Nudge", c.editor.index(), c.editor.selected())))
                            *total = {};
                          const int tiles = ImGui::GetIO().KeyShift ? 5 : 1;
                          *total = *total + Tile{step.x * tiles, step.y * tiles};
                          nudge_selection(c.editor, *total);
                        }});
  };
  add("Left", {-1, 0});
  add("Right", {1, 0});
  add("Up", {0, -1});
  add("Down", {0, 1});
}

/// The one selected part, if it is of this kind.
std::optional<editor::Part> only_selected(EditContext& c, editor::Part::Kind kind) {
  const std::vector<editor::Part>& selected = c.editor.selected();
  return selected.size() == 1 && selected.front().kind == kind ? std::optional(selected.front())
                                                               : std::nullopt;
}

void add_part_actions(EditContext& c) {
  using Kind = editor::Part::Kind;
  add_editing(c, {.id = "edit.add_ring",
                  .label = "Add an announcer ring",
                  .menu = "Edit",
                  .group = 2,
                  .icon = icon::bullhorn,
                  .hint = "It speaks when the player comes into this room",
                  .enabled = [&c] { return only_selected(c, Kind::room).has_value(); },
                  .run =
                      [&c] {
                        const TypeRef& type = *std::ranges::find_if(builtin_types(), [](const TypeRef& each) {
                          return each->may_ring && !each->lesson.empty();
                        });
                        c.editor.apply("Place " + type->name,
                                       [&, room = *only_selected(c, Kind::room)](const auto& index) {
                                         return add_ring(index, type, index.id_of(room));
                                       });
                        c.begin_typing_in(*type);
                      }});
  add_editing(c, {.id = "edit.flip_bend",
                  .label = "Bend the hallway the other way",
                  .menu = "Edit",
                  .group = 2,
                  .icon = icon::level_up,
                  .enabled = [&c] { return only_selected(c, Kind::hallway).has_value(); },
                  .run =
                      [&c] {
                        edit_selected_hallways(c.editor, "Change bend", [](Hallway& hallway) {
                          hallway.bend = hallway.bend == Bend::horizontal ? Bend::vertical : Bend::horizontal;
                        });
                      }});
  add_editing(c, {.id = "edit.straighten",
                  .label = "Remove the hallway's waypoints",
                  .menu = "Edit",
                  .group = 2,
                  .icon = icon::minus,
                  .enabled =
                      [&c] {
                        const auto part = only_selected(c, Kind::hallway);
                        return part && !c.editor.document().level().hallways[part->index].via.empty();
                      },
                  .run =
                      [&c] {
                        edit_selected_hallways(c.editor, "Remove waypoints",
                                               [](Hallway& hallway) { hallway.via.clear(); });
                      }});
}

void play_from_cursor(EditContext& c) {
  c.editor.cancel();
  const std::optional<Rect> box = selection_box(c);
  const std::optional<Tile> from = c.cursor ? c.cursor : box ? std::optional(box->centre()) : std::nullopt;
  if (!from || !c.editor.index().is_floor(*from)) {
    return c.workspace.notify(editor::Tone::info,
                              "Point at a floor tile, or select a room, to play from there.");
  }
  c.workspace.play({.level = c.workspace.project.current(), .from = from});
}

void add_map_view_actions(EditContext& c) {
  add_editing(c, {.id = "view.zoom_in",
                  .label = "Zoom in",
                  .menu = "View",
                  .shortcuts = {"=", "Ctrl+="},
                  .icon = icon::search_plus,
                  .repeats = true,
                  .run = [&c] { c.camera.zoom_by(1); }});
  add_editing(c, {.id = "view.zoom_out",
                  .label = "Zoom out",
                  .menu = "View",
                  .shortcuts = {"-", "Ctrl+-"},
                  .icon = icon::search_minus,
                  .repeats = true,
                  .run = [&c] { c.camera.zoom_by(-1); }});
  add_editing(c, {.id = "view.fit",
                  .label = "Show the whole level",
                  .menu = "View",
                  .shortcuts = {"Home", "Ctrl+0"},
                  .icon = icon::expand,
                  .run = [&c] { c.fit_level(); }});
  add_editing(c, {.id = "view.selection",
                  .label = "Zoom to the selection",
                  .menu = "View",
                  .shortcuts = {"Z"},
                  .icon = icon::crosshairs,
                  .enabled = [&c] { return c.editor.has_selection(); },
                  .run =
                      [&c] {
                        if (const std::optional<Rect> box = selection_box(c))
                          c.camera.fit(editor::grown(*box, 2));
                      }});
  const auto add_toggle = [&c](const char* id, const char* label, const char* glyph,
                               bool& (EditContext::*shown)()) {
    add_editing(c, {.id = id,
                    .label = label,
                    .menu = "View",
                    .group = 1,
                    .icon = glyph,
                    .checked = [&c, shown] { return (c.*shown)(); },
                    .run = [&c, shown] { (c.*shown)() = !(c.*shown)(); }});
  };
  add_toggle("view.grid", "Show the grid", icon::th, &EditContext::shows_grid);
  add_toggle("view.wires", "Show wires", icon::bolt, &EditContext::shows_wires);
  add_toggle("view.text", "Show names and messages", icon::comment, &EditContext::shows_text);
}

}  // namespace

void add_edit_actions(EditContext& context) {
  add_clipboard_actions(context);
  add_selection_actions(context);
  add_nudge_actions(context);
  add_part_actions(context);
  add_map_view_actions(context);
  add_editing(context, {.id = "edit.play_from_cursor",
                        .label = "Play from here",
                        .menu = "Play",
                        .shortcuts = {"Shift+F5"},
                        .icon = icon::map_marker,
                        .hint = "Starts the player on the tile under the mouse, or in the selected room",
                        .run = [&context] { play_from_cursor(context); }});
}

}  // namespace waydown::ui
