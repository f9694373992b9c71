#pragma once

#include <memory>
#include <vector>

#include "editor/panels/screen.hpp"
#include "editor/panels/shell/file_dialog.hpp"
#include "editor/panels/shell/palette.hpp"
#include "editor/panels/shell/shell.hpp"

namespace waydown::ui {

/// All that the window shows: the bars, the current mode's screen, and what floats above them.
class Frame {
 public:
  Frame(editor::Workspace& workspace, const Launch& launch);
  Frame(const Frame&) = delete;
  Frame& operator=(const Frame&) = delete;

  void draw(double seconds);

 private:
  Screen& screen() { return *screens_[static_cast<std::size_t>(shown_mode_)]; }
  void run_shortcuts();
  void draw_menu_bar();
  void draw_top_bar();
  void draw_status_bar();
  void describe_for_tests() const;

  editor::Workspace& workspace_;
  std::vector<std::unique_ptr<Screen>> screens_;  // one for each mode, in order, then those with no mode
  editor::Mode shown_mode_ = editor::Mode::edit;
  Palette palette_;
  FileDialog file_dialog_;
  bool showing_shortcuts_ = false;
};

}  // namespace waydown::ui
