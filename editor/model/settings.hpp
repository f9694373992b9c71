#pragma once

#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/base/files.hpp"

namespace waydown::editor {

/// What is remembered between runs: the layout, preferences and recent files. Keys read like
/// "edit.left_width".
class Settings {
 public:
  /// A missing file gives the defaults.
  static Result<Settings> load(const Path& file);
  Result<> save(const Path& file) const;

  /// Each gives the value itself, to read or change, and stores `fallback` first if there is none.
  /// The reference stays good, so a widget can edit it in place.
  float& number(std::string_view key, float fallback);
  bool& flag(std::string_view key, bool fallback);
  std::string& text(std::string_view key, std::string_view fallback = {});

  /// The newest first.
  const std::vector<Path>& recent_files() const { return recent_; }
  void add_recent_file(const Path& file);

  bool operator==(const Settings&) const = default;

 private:
  template <class T>
  T& value(std::string_view key, T fallback);

  std::map<std::string, std::variant<bool, float, std::string>, std::less<>> values_;
  std::vector<Path> recent_;
};

}  // namespace waydown::editor
