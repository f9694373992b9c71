#include "editor/panels/widgets/theme.hpp"

#include <initializer_list>

#include "editor/platform/fonts.hpp"

namespace waydown::ui {

void apply_theme() {
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {px(10), px(8)};
  style.FramePadding = {px(8), px(5)};
  style.CellPadding = {px(6), px(3)};
  style.ItemSpacing = {px(6), px(6)};
  style.ItemInnerSpacing = {px(6), px(4)};
  style.IndentSpacing = px(16);
  style.ScrollbarSize = px(11);
  style.GrabMinSize = px(12);
  style.WindowRounding = style.PopupRounding = px(7);
  style.FrameRounding = style.GrabRounding = style.TabRounding = px(5);
  style.ScrollbarRounding = px(6);
  style.ChildBorderSize = style.PopupBorderSize = style.WindowBorderSize = 1;
  style.DisabledAlpha = 0.4F;

  const auto paint = [&](ImU32 value, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(value);
  };
  paint(color::text, {ImGuiCol_Text});
  paint(color::dim, {ImGuiCol_TextDisabled});
  paint(color::panel, {ImGuiCol_WindowBg, ImGuiCol_Tab});
  paint(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_BorderShadow, ImGuiCol_TableRowBg,
            ImGuiCol_MenuBarBg, ImGuiCol_ResizeGrip});
  paint(color::card, {ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TitleBgCollapsed,
                      ImGuiCol_TableHeaderBg});
  paint(color::border, {ImGuiCol_Separator, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong});
  paint(color::canvas, {ImGuiCol_FrameBg});
  paint(color::bar, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive});
  paint(color::control, {ImGuiCol_Button, ImGuiCol_ButtonActive});
  paint(color::control_hover,
        {ImGuiCol_Border, ImGuiCol_ButtonHovered, ImGuiCol_ScrollbarGrab, ImGuiCol_TabHovered});
  paint(color::faint,
        {ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive, ImGuiCol_ResizeGripHovered});
  paint(color::selected, {ImGuiCol_Header, ImGuiCol_HeaderActive});
  paint(color::faded(color::text, 0.09F), {ImGuiCol_HeaderHovered});
  paint(color::faded(color::text, 0.025F), {ImGuiCol_TableRowBgAlt});
  paint(color::faded(color::accent, 0.35F), {ImGuiCol_TextSelectedBg});
  paint(color::accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive,
                        ImGuiCol_SeparatorHovered, ImGuiCol_SeparatorActive, ImGuiCol_ResizeGripActive,
                        ImGuiCol_PlotHistogram, ImGuiCol_PlotLines, ImGuiCol_DragDropTarget});
}

}  // namespace waydown::ui
