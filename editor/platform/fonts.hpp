#pragma once

#include <imgui.h>

#include <string_view>
#include <vector>

namespace waydown::ui {

enum class Font { body, strong, small, heading, mono };

/// Sizes are written for 100%; this gives whole pixels at the user's scale.
float px(float size);

/// Makes a font current for as long as it lives.
class FontScope {
 public:
  explicit FontScope(Font font);
  ~FontScope();
  FontScope(const FontScope&) = delete;
  FontScope& operator=(const FontScope&) = delete;
};

/// Makes sure that the next frame can show these characters. The widgets call it for all that they draw.
void need_glyphs(std::string_view text);

/// The bytes of the font files for text, the usual one first. It needs no window.
std::vector<std::string_view> text_fonts();

ImFont* imgui_font(Font font);
float font_size(Font font);

/// Between frames: loads the fonts if the scale or the needed glyphs have changed, and says whether it did.
bool update_fonts(float scale);
/// Forgets the fonts of an ImGui context that is ending.
void forget_fonts();

}  // namespace waydown::ui
