#include <algorithm>

#include "editor/panels/widgets/drawing.hpp"
#include "editor/platform/ui_map.hpp"

namespace waydown::ui {
namespace {

struct ButtonColors {
  ImU32 rest;
  ImU32 hover;
  ImU32 ink;
};

ButtonColors colors_of(Look look) {
  switch (look) {
    case Look::primary: return {color::accent, color::rgb(0xffc659), color::on_accent};
    case Look::danger:
      return {color::faded(color::error, .16F), color::faded(color::error, .28F), color::error};
    case Look::quiet: return {0, color::control, color::text};
    case Look::active: return {color::selected, color::faded(color::accent, .28F), color::accent};
    case Look::normal: break;
  }
  return {color::control, color::control_hover, color::text};
}

std::string captioned(std::string_view icon, std::string_view label) {
  return std::string(icon).append(icon.empty() || label.empty() ? "" : "  ").append(label);
}

bool draw_button(std::string_view name, std::string_view caption, Look look, float width) {
  const ButtonColors colors = colors_of(look);
  const bool clicked = blank_button(name, {width, ImGui::GetFrameHeight()});
  fill_item(ImGui::IsItemHovered() && !ImGui::IsItemActive() ? colors.hover : colors.rest);
  caption_item(caption, colors.ink);
  return clicked;
}

std::string_view first_shortcut(const editor::Action& action) {
  return action.shortcuts.empty() ? std::string_view() : action.shortcuts.front();
}

bool is_checked(const editor::Action& action) { return action.checked && action.checked(); }

void draw_action(editor::Workspace& workspace, std::string_view id, Look look, bool labelled) {
  const editor::Action* action = workspace.actions.find(id);
  if (action == nullptr) return;
  labelled = labelled || action->icon.empty();
  bool clicked = false;
  {
    const Disabled disabled(!action->available(workspace.mode));
    clicked = draw_button(id, captioned(action->icon, labelled ? action->label : ""),
                          is_checked(*action) ? Look::active : look,
                          labelled ? button_width(action->label, action->icon) : ImGui::GetFrameHeight());
  }
  tooltip(action->hint.empty() ? action->label
          : labelled           ? action->hint
                               : action->label + ": " + action->hint,
          first_shortcut(*action));
  if (clicked) workspace.run(id);
}

}  // namespace

float button_width(std::string_view label, std::string_view icon) {
  return text_size(captioned(icon, label)).x + px(22);
}

bool button(std::string_view label, Look look, std::string_view icon, float width) {
  if (width == 0) width = button_width(label, icon);
  if (width < 0) width = ImGui::GetContentRegionAvail().x;
  return draw_button(label, captioned(icon, label), look, width);
}

bool icon_button(std::string_view icon, std::string_view name, bool active) {
  const bool clicked = draw_button(name, icon, active ? Look::active : Look::quiet, ImGui::GetFrameHeight());
  tooltip(name);
  return clicked;
}

void action_button(editor::Workspace& workspace, std::string_view id, Look look) {
  draw_action(workspace, id, look, true);
}

void action_icon(editor::Workspace& workspace, std::string_view id) {
  draw_action(workspace, id, Look::quiet, false);
}

void action_menu_item(editor::Workspace& workspace, std::string_view id) {
  const editor::Action* action = workspace.actions.find(id);
  if (action == nullptr) return;
  const bool clicked = menu_item(action->label, action->icon, first_shortcut(*action),
                                 action->available(workspace.mode), is_checked(*action));
  mark(id);
  tooltip(action->hint);
  if (clicked) workspace.run(id);
}

bool menu_item(std::string_view label, std::string_view icon, std::string_view shortcut, bool enabled,
               bool checked) {
  const Disabled disabled(!enabled);
  const float width = px(menu_icon_width) + text_size(label).x + px(shortcut.empty() ? 8 : 32) +
                      text_size(shortcut, Font::small).x;
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float right = at.x + std::max(width, ImGui::GetContentRegionAvail().x);
  const float height = ImGui::GetTextLineHeight() + px(2);
  ImGui::Dummy({width, 0});  // so that the popup grows to fit
  ImGui::SetCursorScreenPos(at);
  ImGui::PushID(std::string(label).c_str());
  const bool clicked = ImGui::Selectable("", false, 0, {0, height});
  ImGui::PopID();
  mark(label);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const std::string_view glyph = checked ? icon::check : icon;
  draw_text(list, {at.x + (px(18) - text_size(glyph).x) / 2, at.y + px(1)},
            checked ? color::accent : color::dim, glyph);
  draw_text(list, {at.x + px(menu_icon_width), at.y + px(1)}, color::text, label);
  draw_text(list, {right - text_size(shortcut, Font::small).x, at.y + px(2)}, color::dim, shortcut,
            Font::small);
  return clicked;
}

bool list_row(std::string_view label, bool selected, std::string_view icon, std::string_view detail,
              ImU32 icon_color) {
  const bool clicked = blank_button(label, {ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()});
  if (!ImGui::IsItemVisible()) return clicked;
  fill_item(selected ? color::selected : ImGui::IsItemHovered() ? color::faded(color::text, .07F) : 0);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  ImVec2 at = {ImGui::GetItemRectMin().x + px(8),
               ImGui::GetItemRectMin().y + ImGui::GetStyle().FramePadding.y};
  float right = ImGui::GetItemRectMax().x - px(8);
  if (!icon.empty()) {
    draw_text(list, {at.x + (px(16) - text_size(icon).x) / 2, at.y}, icon_color, icon);
    at.x += px(24);
  }
  if (!detail.empty()) {
    const float room = std::max((right - at.x) * 0.4F, right - at.x - text_size(label).x - px(12));
    const std::string shown = ellipsized(detail, room, Font::small);
    right -= text_size(shown, Font::small).x;
    draw_text(list, {right, at.y + px(1)}, color::dim, shown, Font::small);
    right -= px(10);
  }
  const std::string shown = ellipsized(label, right - at.x);
  draw_text(list, at, color::text, shown);
  if (shown != label) tooltip(label);
  return clicked;
}

}  // namespace waydown::ui
