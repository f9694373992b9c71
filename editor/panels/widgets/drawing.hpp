#pragma once

#include "editor/panels/widgets/widgets.hpp"

// The parts that controls are made of.
namespace waydown::ui {

/// The column for icons at the left of a menu, at 100% scale.
inline constexpr float menu_icon_width = 28;

/// A button that draws nothing, in the UI map as `name`. Text after it on the line is centred on it.
bool blank_button(std::string_view name, ImVec2 size);
/// Fills the last item's rounded rectangle.
void fill_item(ImU32 color);
/// Centres one line on the last item.
void caption_item(std::string_view caption, ImU32 color, Font font = Font::body);

}  // namespace waydown::ui
