#pragma once

#include "editor/model/workspace.hpp"

namespace waydown::ui {

/// The menus, side by side on the current line, built from the action table.
void draw_menus(editor::Workspace& workspace);

}  // namespace waydown::ui
