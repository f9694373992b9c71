#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "editor/model/debug/debugger.hpp"
#include "editor/model/workspace.hpp"

namespace waydown::ui {

/// The debugger's panels over one Debugger. The Debug screen and play mode each have a set.
class DebugPanels {
 public:
  /// Adds the stepping, breakpoint and export actions for `mode`, as "debug.*" or "play.debug.*".
  /// They take F6 to F10 with and without Shift, and Ctrl+Home and Ctrl+End.
  DebugPanels(editor::Workspace& workspace, editor::Debugger& debugger, editor::Mode mode);
  ~DebugPanels();

  /// Puts a tab for level designers before the others.
  void add_game_tab(std::function<void()> draw);
  /// The tabs and the chosen one's content. It fills the current window, and is made for 440 pixels and up.
  void draw_tabs();
  /// The step buttons, the breakpoints and the scrubber. It fills the current window's width.
  /// `hopeless` marks the moment from which the level could not be won.
  void draw_timeline(std::optional<trace::Cursor> hopeless = std::nullopt);
  static float timeline_height();
  /// Call from Screen::draw_overlay().
  void draw_dialogs();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace waydown::ui
