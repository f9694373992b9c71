#pragma once

#include <optional>

#include "editor/model/teaching/live_playtests.hpp"

namespace waydown::ui {

enum class TeachTab { curriculum, playtests };

/// The guided tour for designers, on the built-in campaign. Each stop undoes what it did when it is left.
class DesignerTour {
 public:
  DesignerTour(editor::Workspace& workspace, editor::LivePlaytests& playtests, TeachTab& tab)
      : workspace_(workspace), playtests_(playtests), tab_(tab) {}

  /// Unsaved work is asked about first.
  void begin();
  /// Once a frame. The tour ends when its campaign is closed.
  void update();
  /// Its card, across the top of the screen. False if there is no tour.
  bool draw();

 private:
  void go_to(std::optional<std::size_t> stop);
  std::optional<std::size_t> moved_level() const;

  editor::Workspace& workspace_;
  editor::LivePlaytests& playtests_;
  TeachTab& tab_;
  std::optional<std::size_t> stop_;
  std::uint64_t moved_ = 0;           ///< the identity of the level that the tour moves
  std::vector<std::uint64_t> order_;  ///< the revisions before that
  bool was_unsaved_ = false;
  float height_ = 0;
};

}  // namespace waydown::ui
