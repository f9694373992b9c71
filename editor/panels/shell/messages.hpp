#pragma once

#include "editor/model/workspace.hpp"

namespace waydown::ui {

/// The workspace's notices, floating below the top bar. `seconds` ages them.
void draw_notices(editor::Workspace& workspace, double seconds);

/// The workspace's first open question, as a dialog.
void draw_question(editor::Workspace& workspace);

}  // namespace waydown::ui
