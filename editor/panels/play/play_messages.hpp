#pragma once

#include "editor/model/play/play_mode.hpp"

namespace waydown::ui {

/// Floats over the current window when play stands still, and says why.
void draw_play_banner(editor::Workspace& workspace, editor::PlayMode& mode, bool at_top);
/// The tour's words and buttons. Returns the height that they need.
float draw_tour_card(editor::PlayMode& mode);

}  // namespace waydown::ui
