#pragma once

#include <optional>
#include <string>

#include "core/base/files.hpp"

namespace waydown::editor {
struct FileRequest;
}

// What each system's desktop does in its own way.
namespace waydown::ui {

/// The font with this file name: an installed one, or on Windows one that is compiled in. Empty if there is
/// none.
std::string read_font(const std::string& file_name);

/// Where the system has none, the editor draws its own.
bool has_system_file_dialog();
/// Waits for the user's choice; none on cancel. It does not ask before a file is replaced.
std::optional<Path> run_system_file_dialog(const editor::FileRequest& request, const Path& folder,
                                           const std::string& name);

}  // namespace waydown::ui
