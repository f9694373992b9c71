#include "editor/panels/edit/toolbox.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "core/level/types/type.hpp"
#include "editor/panels/widgets/drawing.hpp"

namespace waydown::ui {
namespace {

using editor::Tool;

struct ToolEntry {
  std::string id;
  std::string label;
  std::string key;
  const char* icon = "";
  std::string summary;
  std::string hint;
  Tool tool = Tool::object;
  TypeRef type;

  bool is(const editor::ToolChoice& choice) const {
    return choice.tool == tool && (tool != Tool::object || choice.object_type->name == type->name);
  }
};

struct ToolGroup {
  std::string_view title;
  std::vector<ToolEntry> tools;
};

ToolEntry object_tool(const TypeRef& type) {
  return {.id = (type->builtin ? "tool." : "tool.own.") + type->name,
          .label = type->tool.label,
          .key = type->tool.shortcut,
          .summary = type->help.empty() ? type->title : type->help,
          .hint = type->tool.hint.empty() ? "Click to place one." : type->tool.hint,
          .type = type};
}

ToolGroup object_tools(std::string_view title, const std::vector<TypeRef>& types) {
  ToolGroup group{title};
  for (const TypeRef& type : types) group.tools.push_back(object_tool(type));
  return group;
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
         "Drag from a button, plate or monster to a door, from a key to its lock, or from stairs to stairs.",
         Tool::wire},
        {"tool.route", "Patrol", "P", icon::exchange, "Draws a monster's patrol route.",
         "Drag from a monster along its way. End on the monster for a loop.", Tool::route}}},
      object_tools("Objects", builtin_types()),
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

ToolEntry chosen_tool(const editor::ToolChoice& choice) {
  if (choice.tool == Tool::object) return object_tool(choice.object_type);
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
  const std::string label = entry.type->builtin ? entry.label : ellipsized(entry.label, width, Font::small);
  // A label that is wider than its button may use the panel's margin.
  list.PushClipRect({list.GetClipRectMin().x - px(6), list.GetClipRectMin().y}, list.GetClipRectMax());
  draw_text(list, {middle - text_size(label, Font::small).x / 2, max.y - px(17)},
            chosen ? color::accent : color::dim, label, Font::small);
  list.PopClipRect();
  tooltip(entry.summary, entry.key);
}

void add_tool_action(EditContext& context, const ToolEntry& entry, std::string menu, int group) {
  editor::ActionTable& actions = context.workspace.actions;
  const auto claims_key = [&](const editor::Action& other) {
    return other.works_in(editor::Mode::edit) && std::ranges::count(other.shortcuts, entry.key) > 0;
  };
  const bool has_key = !entry.key.empty() && std::ranges::none_of(actions.all(), claims_key);
  // Another level may have another type of this name, or none.
  const auto type = [&context, name = entry.type->name] {
    return context.editor.document().level().types.find(name);
  };
  actions.add({.id = entry.id,
               .label = entry.label + " tool",
               .menu = std::move(menu),
               .group = group,
               .shortcuts = has_key ? std::vector{entry.key} : std::vector<std::string>(),
               .icon = entry.icon,
               .hint = entry.summary,
               .modes = {editor::Mode::edit},
               .enabled = [type] { return type() != nullptr; },
               .checked = [&context, entry] { return entry.is(context.editor.choice); },
               .run =
                   [&context, type, tool = entry.tool] {
                     context.editor.use(tool);
                     context.editor.choice.object_type = *type();
                   }});
}

void draw_tool_group(EditContext& context, const ToolGroup& group, bool labelled) {
  const float room = ImGui::GetContentRegionAvail().x;
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const std::size_t columns =
      group.tools.front().tool == Tool::object && (room >= px(300) || !labelled) ? 6 : 5;
  const float width = std::floor((room + gap) / static_cast<float>(columns) - gap);
  labelled ? section(group.title) : ImGui::Spacing();
  for (std::size_t i = 0; i < group.tools.size(); ++i) {
    if (i % columns != 0) ImGui::SameLine();
    draw_tool(context, group.tools[i], width, labelled);
  }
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
      add_tool_action(context, entry, number == 0 ? "Tools" : "Tools/" + std::string(group.title), number);
    }
    ++number;
  }
  add_paint_actions(context);
}

void follow_level_types(EditContext& context) {
  const TypeSet& types = context.editor.document().level().types;
  for (const TypeRef& type : types.own) {
    if (context.types_with_tools.insert(type->name).second)
      add_tool_action(context, object_tool(type), "Tools/Your types", 1);
  }
  editor::ToolChoice& choice = context.editor.choice;
  if (choice.tool != Tool::object) return;
  if (const TypeRef* type = types.find(choice.object_type->name)) {
    choice.object_type = *type;
  } else {
    context.editor.use(Tool::select);
  }
}

void draw_toolbox(EditContext& context) {
  const std::vector<TypeRef>& own = context.editor.document().level().types.own;
  // In a small window, pictures alone leave room for the list of levels.
  const bool labelled =
      ImGui::GetContentRegionAvail().x >= px(220) &&
      ImGui::GetWindowHeight() >= px(550) + px(53) * std::ceil(static_cast<float>(own.size()) / 5);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(2), px(2)});
  for (const ToolGroup& group : tool_groups()) {
    draw_tool_group(context, group, labelled);
    const bool of_objects = group.tools.front().tool == Tool::object;
    if (of_objects && !own.empty()) draw_tool_group(context, object_tools("Your types", own), labelled);
  }
  ImGui::PopStyleVar();
}

void draw_tool_options(EditContext& context) {
  editor::ToolChoice& choice = context.editor.choice;
  const ToolEntry entry = chosen_tool(choice);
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

std::string tool_hint(const editor::ToolChoice& choice) { return chosen_tool(choice).hint; }

}  // namespace waydown::ui
