#pragma once

#include "editor/model/teaching/live_playtests.hpp"
#include "editor/panels/teaching/heat_map.hpp"

namespace waydown::ui {

/// The levels, one level's heat map and figures, and its moments and attempts to watch.
class PlaytestsPanel {
 public:
  PlaytestsPanel(editor::Workspace& workspace, editor::LivePlaytests& playtests)
      : workspace_(workspace), playtests_(playtests) {}

  void draw();
  void draw_status() const;

 private:
  void draw_levels(const teaching::Playtests& playtests);
  void draw_level(const teaching::Playtests& playtests);
  void draw_lists(const teaching::Playtests& playtests);
  void draw_moments(const teaching::Playtests& playtests);
  void draw_attempts(const teaching::Playtests& playtests);
  void draw_runs(const teaching::Playtests& playtests);

  editor::Workspace& workspace_;
  editor::LivePlaytests& playtests_;
  HeatMap map_;
  std::size_t level_ = 0;
  int list_ = 0;
};

}  // namespace waydown::ui
