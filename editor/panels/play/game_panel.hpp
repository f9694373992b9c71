#pragma once

#include <cstdint>

#include "editor/model/play/game_state.hpp"
#include "editor/model/play/play_mode.hpp"
#include "editor/panels/map/map_view.hpp"

namespace waydown::ui {

/// The designer's tab: health, items, tallies and flags.
class GamePanel {
 public:
  GamePanel(editor::PlayMode& mode, MapView& view) : mode_(mode), view_(view) {}
  /// Fills the current window.
  void draw();

 private:
  void draw_health();
  void draw_items();
  void draw_rows(std::string_view title, const std::vector<editor::StateRow>& rows);

  editor::PlayMode& mode_;
  MapView& view_;
  editor::StateRows rows_;
  std::uint64_t listed_ = 0;  ///< a scene's generation
};

}  // namespace waydown::ui
