#include "core/base/system.hpp"
#include "editor/cli/command.hpp"
#include "editor/panels/shell/shell.hpp"

namespace waydown::cli {

// The command with no name: `waydown [FILE]`.
Command edit_command() {
  return {.operands = {.name = "FILE",
                       .help = "A level, campaign, replay, trace or map; without one, what was open last",
                       .required = false},
          .needs_display = true,
          .run = [](const Arguments& arguments) {
            const Path file = arguments.operands.empty() ? Path() : to_path(arguments.operands.front());
            return ui::run_editor({.file = file}).map(system::obey_stop_request).map([] { return Exit::ok; });
          }};
}

}  // namespace waydown::cli
