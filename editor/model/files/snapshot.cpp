#include "editor/model/files/snapshot.hpp"

#include <fmt/format.h>

namespace waydown::editor {

// Another build may hash differently. Then a recovered edit is asked about once too often, which is safe.
std::string fingerprint_of(std::string_view bytes) {
  return fmt::format("{}-{:x}", bytes.size(), std::hash<std::string_view>()(bytes));
}

FileSnapshot snapshot_of(const Path& file) {
  // Stamped first, so that a write during the reading is seen as a change.
  const auto stamp = stamp_of(file);
  Result<std::string> bytes = read_file(file);
  if (!bytes) return {stamp, stamp ? "unreadable" : "", fail(bytes.error())};
  return {stamp, fingerprint_of(*bytes), JsonSource::parse(std::move(*bytes), to_utf8(file))};
}

}  // namespace waydown::editor
