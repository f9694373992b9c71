#pragma once

#include <memory>

#include "editor/model/workspace.hpp"

namespace waydown::ui {

/// What fills the window in one mode. Its constructor adds its actions and openers to the workspace.
class Screen {
 public:
  virtual ~Screen() = default;

  /// Every frame, in any mode, before drawing. `seconds` since the last frame may be long: idling draws none.
  virtual void update(double /*seconds*/) {}
  /// The window has just switched to this screen's mode.
  virtual void enter() {}
  /// Fills the current ImGui window, which has no padding.
  virtual void draw() = 0;
  /// Controls on the top bar, right of the mode switch.
  virtual void draw_top_bar() {}
  /// One line on the status bar.
  virtual void draw_status() {}
  /// Dialogs and floating windows, in any mode.
  virtual void draw_overlay() {}
};

std::unique_ptr<Screen> make_edit_screen(editor::Workspace& workspace);
std::unique_ptr<Screen> make_play_screen(editor::Workspace& workspace);
std::unique_ptr<Screen> make_debug_screen(editor::Workspace& workspace);
std::unique_ptr<Screen> make_teach_screen(editor::Workspace& workspace);
/// It has no mode, only a dialog.
std::unique_ptr<Screen> make_import_screen(editor::Workspace& workspace);

}  // namespace waydown::ui
