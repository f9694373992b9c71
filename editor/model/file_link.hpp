#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/base/files.hpp"

namespace waydown::editor {

/// Enough about a file to notice that someone else has written it.
struct FileStamp {
  std::filesystem::file_time_type time;
  std::uintmax_t size = 0;

  bool operator==(const FileStamp&) const = default;
};

/// None for a file that is missing or built in.
std::optional<FileStamp> stamp_of(const Path& file);

/// The absolute path, which is still good in another working folder.
Path lasting_path(const Path& file);

/// Whether a save can go to this path without asking for one.
inline bool is_own_file(const Path& file) { return !file.empty() && !is_builtin(file); }

/// The path with its links followed. Two paths name one file if these are equal.
Path real_path(const Path& file);

/// What the editor knows of the file behind a level or a campaign.
struct FileLink {
  std::optional<FileStamp> stamp;  ///< when it was last read, written or found changed
  /// The fingerprint of the content that the edits started from. A save replaces nothing else unasked.
  std::string basis;
  bool lost = false;  ///< the file has gone missing, or can no longer be read
  /// While the file is lost the level counts as unsaved, but at this revision it has no edits.
  std::uint64_t untouched_revision = 0;
};

}  // namespace waydown::editor
