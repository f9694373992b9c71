#include "core/base/system.hpp"
#include "editor/cli/listening.hpp"
#include "editor/panels/debug/debug_screen.hpp"
#include "editor/panels/shell/shell.hpp"
#include "editor/platform/frames.hpp"

namespace waydown::cli {
namespace {

Result<Exit> run_debug(const Arguments& arguments) {
  auto listener = listen_if_asked(arguments, ui::request_frame);
  if (!listener) return fail(listener.error());
  const Path file = arguments.operands.empty() ? Path() : to_path(arguments.operands.front());
  if (!file.empty()) {
    if (const auto readable = ui::follow_file(file); !readable) return fail(readable.error());
  }
  // The file is a trace whatever its name, so it goes straight to the screen.
  const auto make_screen = [&](editor::Workspace& workspace) {
    if (*listener) return ui::make_listening_screen(workspace, std::move(*listener));
    auto screen = ui::make_debug_screen(workspace);
    if (!file.empty()) workspace.openers[editor::FileKind::trace](file);
    return screen;
  };
  return ui::run_editor({.mode = editor::Mode::debug, .debug_screen = make_screen})
      .map(system::obey_stop_request)
      .map([] { return Exit::ok; });
}

}  // namespace

Command debug_command() {
  return {
      .name = "debug",
      .summary = "Open the event debugger on a trace, or on a running game",
      .operands = {.name = "TRACE", .help = "A .jsonl trace; it is followed as it grows", .required = false},
      .options = {listen_option(), allow_option(), trace_option()},
      .needs_display = true,
      .run = run_debug};
}

}  // namespace waydown::cli
