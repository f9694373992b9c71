#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "editor/panels/widgets/drawing.hpp"
#include "editor/platform/ui_map.hpp"

namespace waydown::ui {
namespace {

std::string part_name(std::string_view id, std::string_view label) { return fmt::format("{}/{}", id, label); }

struct TabLabel {
  std::string_view title;
  std::string_view count;

  explicit TabLabel(std::string_view label) : title(label.substr(0, label.find('\t'))) {
    count = label.substr(std::min(label.size(), title.size() + 1));
  }
  float count_width() const { return count.empty() ? 0 : text_size(count, Font::small).x + px(15); }
  float width() const { return text_size(title).x + count_width(); }
};

void draw_tab(const TabLabel& label, bool chosen) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  const std::string title = ellipsized(label.title, max.x - min.x - label.count_width() - px(2));
  const float width = text_size(title).x + label.count_width();
  const ImVec2 at = {min.x + (max.x - min.x - width) / 2, min.y + px(6)};
  draw_text(list, at, chosen || ImGui::IsItemHovered() ? color::text : color::dim, title);
  if (!label.count.empty()) {
    const float left = at.x + width - label.count_width() + px(5);
    list.AddRectFilled({left, at.y}, {at.x + width, at.y + px(17)}, color::control, px(9));
    draw_text(list, {left + px(5), at.y + px(1)}, color::text, label.count, Font::small);
  }
  if (chosen) list.AddRectFilled({min.x, max.y - px(2)}, max, color::accent);
}

}  // namespace

bool checkbox(std::string_view label, bool& value) {
  const float box = px(16);
  // As in ImGui, a label that starts with ## only names the control.
  const std::string_view shown = label.starts_with("##") ? "" : label;
  const float width = box + (shown.empty() ? 0 : px(7) + text_size(shown).x);
  const bool clicked =
      blank_button(shown.empty() ? label.substr(std::min<std::size_t>(2, label.size())) : label,
                   {width, ImGui::GetFrameHeight()});
  if (clicked) value = !value;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 min = {ImGui::GetItemRectMin().x,
                      ImGui::GetItemRectMin().y + ImGui::GetStyle().FramePadding.y};
  const ImVec2 max = {min.x + box, min.y + box};
  list.AddRectFilled(min, max, ImGui::GetColorU32(value ? color::accent : color::canvas), px(4));
  if (value) {
    draw_text(list, {min.x + px(2), min.y + px(1)}, color::on_accent, icon::check, Font::small);
  } else {
    list.AddRect(min, max, ImGui::GetColorU32(ImGui::IsItemHovered() ? color::dim : color::faint), px(4));
  }
  draw_text(list, {max.x + px(7), min.y}, color::text, shown);
  return clicked;
}

bool combo(std::string_view id, std::span<const std::string_view> labels, int& chosen) {
  const int before = chosen;
  const int count = static_cast<int>(labels.size());
  const float width = ImGui::CalcItemWidth();
  ImGui::PushID(std::string(id).c_str());
  if (blank_button(id, {width, ImGui::GetFrameHeight()})) ImGui::OpenPopup("list");
  fill_item(ImGui::IsItemHovered() ? color::control_hover : color::control);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 min = ImGui::GetItemRectMin();
  const float y = min.y + ImGui::GetStyle().FramePadding.y;
  if (chosen >= 0 && chosen < count) {
    draw_text(list, {min.x + px(8), y}, color::text, ellipsized(labels[chosen], width - px(28)));
  }
  draw_text(list, {min.x + width - px(16), y}, color::dim, icon::caret_down);

  if (ImGui::IsPopupOpen("list")) {
    // Below the control, or above it where that has more room.
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float below = display.y - ImGui::GetItemRectMax().y - px(8);
    const bool up = below < std::min(px(26) * static_cast<float>(count) + px(16), min.y);
    const bool left = min.x > display.x - px(320);
    ImGui::SetNextWindowPos(
        {left ? min.x + width : min.x, up ? min.y - px(2) : ImGui::GetItemRectMax().y + px(2)},
        ImGuiCond_Always, {left ? 1.F : 0.F, up ? 1.F : 0.F});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {display.x, std::min(px(420), up ? min.y : below)});
  }
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(8), px(8)});
  if (ImGui::BeginPopup("list", ImGuiWindowFlags_NoMove)) {
    ImGuiListClipper clipper;
    clipper.Begin(count, count > 100 ? ImGui::GetTextLineHeightWithSpacing() + px(2) : -1);
    while (clipper.Step()) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
        ImGui::PushID(i);
        if (menu_item(labels[i], {}, {}, true, i == before)) chosen = i;
        if (mapping()) mark(part_name(id, labels[i]));
        ImGui::PopID();
      }
    }
    ImGui::EndPopup();
  }
  ImGui::PopStyleVar();
  ImGui::PopID();
  return chosen != before;
}

bool segmented(std::string_view id, std::span<const std::string_view> labels, int& chosen) {
  const int before = chosen;
  float natural = 0;
  for (const std::string_view label : labels) natural += button_width(label);
  const float squeeze = std::min(1.F, ImGui::GetContentRegionAvail().x / std::max(natural, 1.F));
  const ImVec2 at = ImGui::GetCursorScreenPos();
  ImGui::GetWindowDrawList()->AddRectFilled(at, {at.x + natural * squeeze, at.y + ImGui::GetFrameHeight()},
                                            color::canvas, ImGui::GetStyle().FrameRounding);
  ImGui::BeginGroup();
  for (int i = 0; i < static_cast<int>(labels.size()); ++i) {
    if (i > 0) ImGui::SameLine(0, 0);
    const float width = static_cast<float>(static_cast<int>(button_width(labels[i]) * squeeze));
    if (blank_button(part_name(id, labels[i]), {width, ImGui::GetFrameHeight()})) chosen = i;
    if (i == before) fill_item(color::control_hover);
    caption_item(labels[i], i == before || ImGui::IsItemHovered() ? color::text : color::dim);
  }
  ImGui::EndGroup();
  return chosen != before;
}

bool tabs(std::string_view id, std::span<const std::string_view> labels, int& chosen) {
  const int before = chosen;
  const float room = ImGui::GetContentRegionAvail().x;
  const float height = px(30);
  float natural = 0;
  for (const std::string_view label : labels) natural += TabLabel(label).width();
  const float padding = std::min(px(22), (room - natural) / static_cast<float>(labels.size()));
  const ImVec2 at = ImGui::GetCursorScreenPos();
  ImGui::GetWindowDrawList()->AddRectFilled({at.x, at.y + height - 1}, {at.x + room, at.y + height},
                                            color::border);
  ImGui::BeginGroup();
  for (int i = 0; i < static_cast<int>(labels.size()); ++i) {
    if (i > 0) ImGui::SameLine(0, 0);
    const TabLabel label(labels[i]);
    if (blank_button(part_name(id, label.title), {label.width() + padding, height})) chosen = i;
    draw_tab(label, i == before);
  }
  ImGui::EndGroup();
  return chosen != before;
}

}  // namespace waydown::ui
