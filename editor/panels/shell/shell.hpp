#pragma once

#include <functional>
#include <memory>

#include "editor/panels/screen.hpp"

namespace waydown::ui {

struct Launch {
  Path file;  ///< anything that File > Open takes; empty for what was open last
  editor::Mode mode = editor::Mode::edit;
  /// Replaces make_debug_screen, for a command that sets the debugger up with a source of its own.
  std::function<std::unique_ptr<Screen>(editor::Workspace&)> debug_screen;
};

/// Opens the window and returns when the user quits, or after a last autosave when the system asks it to stop
/// (see system::obey_stop_request()). With no display it fails with the kind "no-display".
Result<> run_editor(const Launch& launch);

}  // namespace waydown::ui
