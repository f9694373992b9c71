#pragma once

#include <functional>
#include <memory>

#include "editor/panels/screen.hpp"

namespace waydown::ui {

struct Launch {
  Path file;  ///< anything that File > Open takes; empty for the built-in campaign
  editor::Mode mode = editor::Mode::edit;
  /// Replaces make_debug_screen, for a command that sets the debugger up with a source of its own.
  std::function<std::unique_ptr<Screen>(editor::Workspace&)> debug_screen;
};

/// Opens the window and returns when the user quits. With no display it fails with the kind "no-display".
Result<> run_editor(const Launch& launch);

}  // namespace waydown::ui
