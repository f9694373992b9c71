#pragma once

#include "editor/model/play/play_mode.hpp"
#include "editor/panels/play/play_map.hpp"
#include "editor/panels/play/play_options.hpp"

namespace waydown::ui {

/// The Play menu, the game's keys, and the tour under Help.
void add_play_actions(editor::Workspace& workspace, editor::PlayMode& mode, const PlayOptions& options,
                      PlayMap& map);

}  // namespace waydown::ui
