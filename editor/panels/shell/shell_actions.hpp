#pragma once

#include <functional>

#include "editor/model/workspace.hpp"

namespace waydown::ui {

/// The scale of the whole interface, from 1 to 2.
float& interface_scale(editor::Workspace& workspace, float fallback = 1);

/// Files, campaigns, undo, modes, scale and help.
void add_shell_actions(editor::Workspace& workspace, const std::function<void()>& open_palette,
                       const std::function<void()>& open_shortcuts);

}  // namespace waydown::ui
