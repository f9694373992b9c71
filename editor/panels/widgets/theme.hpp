#pragma once

#include <imgui.h>

namespace waydown::ui {

namespace color {

constexpr ImU32 rgb(unsigned hex) {
  return IM_COL32((hex >> 16) & 0xFF, (hex >> 8) & 0xFF, hex & 0xFF, 0xFF);
}
/// The same colour with its opacity multiplied by `amount`, from 0 to 1.
constexpr ImU32 faded(ImU32 color, float amount) {
  const auto alpha = static_cast<ImU32>(static_cast<float>((color >> IM_COL32_A_SHIFT) & 0xFF) * amount);
  return (color & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}

constexpr ImU32 canvas = rgb(0x0e1017);  ///< behind the map
constexpr ImU32 bar = rgb(0x14161f);     ///< menu, top and status bars, and fields
constexpr ImU32 panel = rgb(0x1b1e2b);
constexpr ImU32 card = rgb(0x232736);
constexpr ImU32 control = rgb(0x2d3246);
constexpr ImU32 control_hover = rgb(0x3a405a);
constexpr ImU32 border = rgb(0x2f3449);
constexpr ImU32 text = rgb(0xe4e7f2);
constexpr ImU32 dim = rgb(0x9aa1bb);
constexpr ImU32 faint = rgb(0x6b7290);
constexpr ImU32 accent = rgb(0xf2b134);
constexpr ImU32 on_accent = rgb(0x1d1503);
constexpr ImU32 selected = faded(accent, 0.18F);
constexpr ImU32 wire = rgb(0x3fd0c0);
constexpr ImU32 info = rgb(0x72aef8);
constexpr ImU32 good = rgb(0x6fd488);
constexpr ImU32 warning = rgb(0xf59a4a);
constexpr ImU32 error = rgb(0xff6b72);  ///< and ghosts

}  // namespace color

/// Sets ImGui's style for the current scale.
void apply_theme();

}  // namespace waydown::ui
