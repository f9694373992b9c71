#pragma once

#include <string>
#include <string_view>

#include "core/level/json_source.hpp"
#include "editor/model/file_link.hpp"

namespace waydown::editor {

/// A file as it was at one moment.
struct FileSnapshot {
  std::optional<FileStamp> stamp;
  std::string fingerprint;  ///< of its bytes; empty for a missing file
  Result<JsonSource> source;
};

FileSnapshot snapshot_of(const Path& file);
std::string fingerprint_of(std::string_view bytes);

}  // namespace waydown::editor
