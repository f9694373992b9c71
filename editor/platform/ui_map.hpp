#pragma once

#include <imgui.h>

#include <string>
#include <string_view>

// Window tests use real mouse events, so they must know where things are. While WAYDOWN_UI_MAP names a file,
// each frame is described in it: named rectangles, facts, and the text that the widgets drew.
namespace waydown::ui {

/// False for users. Check it before building a name or a fact.
bool mapping();

/// Names the last item, if it can be seen. The widgets name themselves by their label or id.
void mark(std::string_view name);
void mark(std::string_view name, ImVec2 min, ImVec2 max);
/// A fact with no rectangle. `json` is any JSON value.
void fact(std::string_view name, std::string_view json);
void mark_text(std::string_view text);

/// Writes the frame's description and starts the next. `syncs` counts the presses of Pause that were handled.
void finish_ui_map(int syncs);

}  // namespace waydown::ui
