#pragma once

#include <string>

#include "editor/panels/edit/edit_context.hpp"

namespace waydown::ui {

void add_tool_actions(EditContext& context);
/// Once a frame: gives each of the level's own types a tool, and keeps the tool in hand on its definition.
void follow_level_types(EditContext& context);
/// The grid of tools, as wide as the current window.
void draw_toolbox(EditContext& context);
/// The chosen tool's name and settings, on one line.
void draw_tool_options(EditContext& context);
/// How to use the chosen tool, for the status bar.
std::string tool_hint(const editor::ToolChoice& choice);

}  // namespace waydown::ui
