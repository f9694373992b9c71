#pragma once

#include "editor/model/actions.hpp"

namespace waydown::ui {

/// A dialog of every shortcut in the action table. Returns whether it stays open.
bool draw_shortcut_page(const editor::ActionTable& actions);

}  // namespace waydown::ui
