#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/files.hpp"

namespace waydown::editor {

/// A few lines of the game's code, around a site.
struct Excerpt {
  Path file;  ///< absolute
  int line = 0;
  int first_line = 0;
  std::vector<std::string> lines;

  const std::string& site_line() const { return lines[static_cast<std::size_t>(line - first_line)]; }
};

/// The game's source files. Each is looked for and read once, however many sites it has.
class SourceFiles {
 public:
  explicit SourceFiles(Path folder = {}) : folder_(std::move(folder)) {}

  /// Looks for the site's file as it is named, then in the folder and the current folder with fewer and fewer
  /// of its own folders, since the trace may come from a web server or another machine.
  std::optional<Excerpt> excerpt(std::string_view site);

 private:
  struct File {
    Path path;
    std::string text;
    std::vector<std::size_t> line_starts;
  };

  const File* file_named(std::string_view name);

  Path folder_;
  std::map<std::string, const File*, std::less<>> by_name_;
  std::map<Path, File> by_path_;
};

/// The program and arguments that open an excerpt. `command` is split at spaces, outside quotes, before
/// {file} and {line} are filled in, so that no name can add an argument. No shell is involved.
std::vector<std::string> editor_arguments(std::string_view command, const Excerpt& excerpt);

/// A command for $VISUAL or $EDITOR, or else for a well-known editor that is installed. Empty when there is
/// none.
std::string default_editor_command();

}  // namespace waydown::editor
