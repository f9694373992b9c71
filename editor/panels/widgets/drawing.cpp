#include "editor/panels/widgets/drawing.hpp"

#include <algorithm>

#include "editor/platform/ui_map.hpp"

namespace waydown::ui {

bool blank_button(std::string_view name, ImVec2 size) {
  // Unlike InvisibleButton, Button sets the line's text baseline.
  for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive}) {
    ImGui::PushStyleColor(part, 0);
  }
  ImGui::PushID(std::string(name).c_str());
  const bool clicked = ImGui::Button("", {std::max(size.x, 1.F), std::max(size.y, 1.F)});
  ImGui::PopID();
  ImGui::PopStyleColor(3);
  mark(name);
  return clicked;
}

void fill_item(ImU32 color) {
  ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                            ImGui::GetColorU32(color), ImGui::GetStyle().FrameRounding);
}

void caption_item(std::string_view caption, ImU32 color, Font font) {
  if (!ImGui::IsItemVisible()) return;
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 room = ImGui::GetItemRectSize();
  const std::string shown = ellipsized(caption, room.x - px(4), font);
  const ImVec2 size = text_size(shown, font);
  draw_text(*ImGui::GetWindowDrawList(), {min.x + (room.x - size.x + 1) / 2, min.y + (room.y - size.y) / 2},
            color, shown, font);
}

}  // namespace waydown::ui
