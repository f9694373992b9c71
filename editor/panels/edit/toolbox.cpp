#include "editor/panels/edit/toolbox.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "core/level/vocabulary.hpp"
#include "editor/panels/widgets/drawing.hpp"

namespace waydown::ui {
namespace {

using editor::Tool;

struct ToolEntry {
  std::string id;
  std::string_view label;
  const char* key = "";
  const char* icon = "";
  std::string_view summary;
  std::string_view hint;
  Tool tool = Tool::object;
  ObjectType type = ObjectType::decor;

  bool is(const editor::ToolChoice& choice) const {
    return choice.tool == tool && (tool != Tool::object || choice.object_type == type);
  }
};

struct ToolGroup {
  std::string_view title;
  std::vector<ToolEntry> tools;
};

ToolEntry object_tool(ObjectType type, const char* key, std::string_view hint = "Click to place one.") {
  return {.id = "tool." + std::string(name_of(type)),
          .label = type == ObjectType::announcer ? "Ring" : type_title(type),
          .key = key,
          .summary = type_summary(type),
          .hint = hint,
          .type = type};
}

const std::array<ToolGroup, 3>& tool_groups() {
  static const std::array<ToolGroup, 3> groups = {{
      {"Build",
       {{"tool.select", "Select", "V", icon::mouse_pointer, "Selects, moves and resizes.",
         "Click to select, drag to move. Shift adds, or drags a box. Right-drag pans; the wheel zooms.",
         Tool::select},
        {"tool.room", "Room", "R", icon::square_outline, "Draws a room.",
         "Drag out a room. Go past the edge, and the level grows.", Tool::room},
        {"tool.hallway", "Hallway", "H", icon::road, "Joins two rooms, and follows them when they move.",
         "Drag from one room to another, or into the open for a new room.", Tool::hallway},
        {"tool.wire", "Wire", "W", icon::bolt, "Makes one object act on another.",
         "Drag from a button to a door, from a key to its lock, or from a ring to what it teaches.",
         Tool::wire},
        {"tool.route", "Patrol", "P", icon::exchange, "Draws a monster's patrol route.",
         "Drag from a monster along its way. End on the monster for a loop.", Tool::route}}},
      {"Objects",
       {object_tool(ObjectType::start, "S", "Click where the player should begin."),
        object_tool(ObjectType::announcer, "A",
                    "Click a room to ring it, then type what it says. Drag for a rectangle instead."),
        object_tool(ObjectType::button, "O", "Click to place one, then wire it (W) to what it works."),
        object_tool(ObjectType::key, "K", "Click to place one, then wire it (W) to what it unlocks."),
        object_tool(ObjectType::door, "D", "Click a hallway to place one, or drag for a wide one."),
        object_tool(ObjectType::waydown, "X"), object_tool(ObjectType::treasure, "J"),
        object_tool(ObjectType::chest, "C"),
        object_tool(ObjectType::monster, "M", "Click to place one, then draw its patrol (P)."),
        object_tool(ObjectType::trigger, "T", "Click a room to ring it, or drag for a rectangle."),
        object_tool(ObjectType::counter, "N", "Click anywhere to place one, then wire (W) things to it."),
        object_tool(ObjectType::decor, "I", "Click to place one, then choose its sprite.")}},
      {"Tiles",
       {{"tool.brush", "Brush", "B", icon::paint_brush, "Paints floor or wall freehand.",
         "Drag to paint. F swaps floor and wall; [ and ] change the size.", Tool::brush},
        {"tool.line", "Line", "L", icon::minus, "Paints a straight line of floor or wall.",
         "Drag from one end to the other. F swaps floor and wall.", Tool::line},
        {"tool.rectangle", "Box", "U", icon::square, "Paints a rectangle of floor or wall.",
         "Drag from corner to corner. F swaps floor and wall.", Tool::rectangle},
        {"tool.fill", "Fill", "G", icon::tint, "Turns joined wall into floor, or floor into wall.",
         "Click what should be filled. F swaps floor and wall.", Tool::fill},
        {"tool.eraser", "Eraser", "E", icon::eraser, "Removes paint, leaving rooms and hallways as they are.",
         "Drag over painted tiles. [ and ] change the size.", Tool::eraser}}},
  }};
  return groups;
}

const ToolEntry& chosen_tool(const editor::ToolChoice& choice) {
  for (const ToolGroup& group : tool_groups()) {
    for (const ToolEntry& entry : group.tools) {
      if (entry.is(choice)) return entry;
    }
  }
  return tool_groups().front().tools.front();
}

bool uses_paint(Tool tool) { return tool >= Tool::brush && tool != Tool::eraser; }
bool uses_brush_size(Tool tool) { return tool == Tool::brush || tool == Tool::line || tool == Tool::eraser; }

constexpr auto brush_sizes = std::to_array<std::string_view>({"1", "2", "3", "4", "5"});

void draw_tool(EditContext& context, const ToolEntry& entry, float width, bool labelled) {
  const bool is_object = entry.tool == Tool::object;
  const float picture = is_object ? 16 * std::floor(std::clamp(width + 2, 16.F, px(32) + 8) / 16) : px(23);
  if (blank_button(entry.id, {width, picture + px(labelled ? 19 : 4)})) context.workspace.run(entry.id);
  const bool chosen = entry.is(context.editor.choice);
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  fill_item(chosen ? color::selected : ImGui::IsItemHovered() ? color::control : 0);
  if (chosen) list.AddRect(min, max, color::accent, ImGui::GetStyle().FrameRounding);

  const float middle = std::floor((min.x + max.x) / 2);
  if (is_object) {
    const ImVec2 at = {middle - picture / 2, min.y + px(2)};
    context.map.draw_sprite(list, {.type = entry.type}, at, {at.x + picture, at.y + picture});
  } else {
    draw_text(list, {middle - text_size(entry.icon, Font::heading).x / 2, min.y + px(3)},
              chosen ? color::accent : color::text, entry.icon, Font::heading);
  }
  if (!labelled) return tooltip(std::string(entry.label).append(": ").append(entry.summary), entry.key);
  const std::string label = ellipsized(entry.label, width + px(6), Font::small);
  draw_text(list, {middle - text_size(label, Font::small).x / 2, max.y - px(17)},
            chosen ? color::accent : color::dim, label, Font::small);
  tooltip(entry.summary, entry.key);
}

void add_paint_actions(EditContext& context) {
  editor::ToolChoice& choice = context.editor.choice;
  context.workspace.actions.add({.id = "tool.swap_paint",
                                 .label = "Swap floor and wall",
                                 .menu = "Tools/Tiles",
                                 .group = 3,
                                 .shortcuts = {"F"},
                                 .modes = {editor::Mode::edit},
                                 .enabled = [&choice] { return uses_paint(choice.tool); },
                                 .run =
                                     [&choice] {
                                       choice.paint = choice.paint == editor::Paint::floor
                                                          ? editor::Paint::wall
                                                          : editor::Paint::floor;
                                     }});
  for (const int step : {1, -1}) {
    context.workspace.actions.add({.id = step > 0 ? "tool.larger_brush" : "tool.smaller_brush",
                                   .label = step > 0 ? "Larger brush" : "Smaller brush",
                                   .menu = "Tools/Tiles",
                                   .group = 3,
                                   .shortcuts = {step > 0 ? "]" : "["},
                                   .modes = {editor::Mode::edit},
                                   .enabled = [&choice] { return uses_brush_size(choice.tool); },
                                   .run =
                                       [&choice, step] {
                                         choice.brush_size = std::clamp(choice.brush_size + step, 1,
                                                                        static_cast<int>(brush_sizes.size()));
                                       }});
  }
}

}  // namespace

void add_tool_actions(EditContext& context) {
  int number = 0;
  for (const ToolGroup& group : tool_groups()) {
    for (const ToolEntry& entry : group.tools) {
      context.workspace.actions.add({.id = entry.id,
                                     .label = std::string(entry.label) + " tool",
                                     .menu = number == 0 ? "Tools" : "Tools/" + std::string(group.title),
                                     .group = number,
                                     .shortcuts = {entry.key},
                                     .icon = entry.icon,
                                     .hint = std::string(entry.summary),
                                     .modes = {editor::Mode::edit},
                                     .checked = [&] { return entry.is(context.editor.choice); },
                                     .run =
                                         [&] {
                                           context.editor.use(entry.tool);
                                           context.editor.choice.object_type = entry.type;
                                         }});
    }
    ++number;
  }
  add_paint_actions(context);
}

void draw_toolbox(EditContext& context) {
  const float room = ImGui::GetContentRegionAvail().x;
  const float gap = px(2);
  // In a small window, pictures alone leave room for the list of levels.
  const bool labelled = room >= px(220) && ImGui::GetWindowHeight() >= px(520);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, gap});
  for (const ToolGroup& group : tool_groups()) {
    const std::size_t columns = group.tools.size() > 5 ? (room >= px(350) || !labelled ? 6 : 4) : 5;
    const float width = std::floor((room + gap) / static_cast<float>(columns) - gap);
    labelled ? section(group.title) : ImGui::Spacing();
    for (std::size_t i = 0; i < group.tools.size(); ++i) {
      if (i % columns != 0) ImGui::SameLine();
      draw_tool(context, group.tools[i], width, labelled);
    }
  }
  ImGui::PopStyleVar();
}

void draw_tool_options(EditContext& context) {
  editor::ToolChoice& choice = context.editor.choice;
  const ToolEntry& entry = chosen_tool(choice);
  ImGui::AlignTextToFramePadding();
  text(entry.label, color::accent, Font::strong);
  if (uses_paint(choice.tool)) {
    constexpr auto paints = std::to_array<std::string_view>({"Floor", "Wall"});
    int chosen = choice.paint == editor::Paint::wall ? 1 : 0;
    ImGui::SameLine();
    if (segmented("paint", paints, chosen))
      choice.paint = chosen == 1 ? editor::Paint::wall : editor::Paint::floor;
  }
  if (uses_brush_size(choice.tool)) {
    int chosen = choice.brush_size - 1;
    ImGui::SameLine();
    if (segmented("brush size", brush_sizes, chosen)) choice.brush_size = chosen + 1;
    tooltip("Brush size, in tiles");
  }
}

std::string_view tool_hint(const editor::ToolChoice& choice) { return chosen_tool(choice).hint; }

}  // namespace waydown::ui
