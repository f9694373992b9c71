#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/files.hpp"

namespace waydown::editor {

/// A few lines of the game's code, around a site.
struct Excerpt {
  Path file;  ///< absolute
  int line = 0;
  int first_line = 0;
  std::vector<std::string> lines;
};

/// Looks for the site's file as it is named, then in `folder` and the current folder with fewer and fewer of
/// its own folders, since the trace may come from a web server or another machine.
std::optional<Excerpt> find_excerpt(std::string_view site, const Path& folder);

/// The program and arguments that open an excerpt. `command` is split at spaces, outside quotes, before
/// {file} and {line} are filled in, so that no name can add an argument. No shell is involved.
std::vector<std::string> editor_arguments(std::string_view command, const Excerpt& excerpt);

/// A command for $VISUAL or $EDITOR, or else for a well-known editor that is installed. Empty when there is
/// none.
std::string default_editor_command();

}  // namespace waydown::editor
