#pragma once

#include <cstddef>

#include "editor/model/play/play_session.hpp"

namespace waydown::ui {

/// What the game has said. New lines come in at the bottom, and the older ones float up and dim.
class CrawlPanel {
 public:
  /// Fills the current window, which scrolls.
  void draw(const editor::PlaySession& session);

 private:
  void float_up();

  std::size_t lines_seen_ = 0;
  std::size_t first_new_ = 0;
  std::size_t first_shown_ = 0;
  bool following_ = true;
};

}  // namespace waydown::ui
