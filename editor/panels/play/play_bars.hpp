#pragma once

#include "editor/model/play/play_mode.hpp"
#include "editor/panels/map/map_view.hpp"

// The strips round play mode's map. Each fills the current window.
namespace waydown::ui {

/// The level, the turn, what has leaked, and the inventory.
void draw_play_header(editor::PlayMode& mode, MapView& view, bool& debugger_shown);
/// The game's on-screen controls, and behind them the other `pads`, which earlier levels left.
void draw_game_controls(editor::Workspace& workspace, std::size_t pads);
float game_controls_width();
/// Play, pause, speed and the scrubber of the moves being watched.
void draw_transport(editor::Workspace& workspace, editor::PlaySession& session,
                    std::optional<std::size_t> lost_after);

}  // namespace waydown::ui
