#include <map>

#include "core/base/system.hpp"
#include "editor/platform/desktop/desktop.hpp"

namespace waydown::ui {
namespace {

/// The user's come first.
std::vector<Path> font_folders() {
#ifdef __APPLE__
  return {system::home_folder() / "Library/Fonts", "/Library/Fonts"};
#else
  const Path data = system::environment("XDG_DATA_HOME");
  return {(data.is_absolute() ? data : system::home_folder() / ".local/share") / "fonts",
          "/usr/local/share/fonts", "/usr/share/fonts"};
#endif
}

std::map<std::string, Path> installed_fonts() {
  std::map<std::string, Path> found;
  for (const Path& folder : font_folders()) {
    std::error_code code;
    std::filesystem::recursive_directory_iterator entry(
        folder, std::filesystem::directory_options::skip_permission_denied, code);
    for (; !code && entry != decltype(entry)(); entry.increment(code)) {
      found.emplace(to_utf8(entry->path().filename()), entry->path());
    }
  }
  return found;
}

}  // namespace

std::string read_font(const std::string& file_name) {
  static const auto installed = installed_fonts();
  const auto path = installed.find(file_name);
  return path == installed.end() ? "" : read_file(path->second).value_or("");
}

bool has_system_file_dialog() { return false; }

std::optional<Path> run_system_file_dialog(const editor::FileRequest& /*request*/, const Path& /*folder*/,
                                           const std::string& /*name*/) {
  return std::nullopt;
}

}  // namespace waydown::ui
