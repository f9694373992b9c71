#pragma once

#include <string>
#include <string_view>
#include <vector>

// Keys by name, the same on every version of ImGui: "A" to "Z" and "0" to "9" in the user's layout, "F1" to
// "F12", "Up", "Down", "Left", "Right", "Space", "Enter", "Escape", "Tab", "Backspace", "Delete", "Home",
// "End", "PageUp", "PageDown", and punctuation as itself ("-", "=", "[", ",", "."). Modifiers are in
// ImGui::GetIO(). Prefer an action with a shortcut; these are for keys that are held, or that belong to one
// widget.
namespace waydown::ui {

struct KeyStroke {
  std::string shortcut;  ///< such as "Ctrl+Shift+Z"
  bool repeat = false;
};

/// This frame's presses and repeats.
const std::vector<KeyStroke>& key_strokes();
/// Whether exactly this, such as "Escape" or "Shift+Up", was pressed or repeated in this frame.
bool key_pressed(std::string_view shortcut);
bool key_down(std::string_view key);

}  // namespace waydown::ui
