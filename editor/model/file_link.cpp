#include "editor/model/file_link.hpp"

namespace waydown::editor {

std::optional<FileStamp> stamp_of(const Path& file) {
  std::error_code no_time;
  std::error_code no_size;
  const FileStamp stamp{std::filesystem::last_write_time(file, no_time),
                        std::filesystem::file_size(file, no_size)};
  if (no_time || no_size) return std::nullopt;
  return stamp;
}

Path lasting_path(const Path& file) {
  std::error_code ignored;
  if (file.empty() || is_builtin(file)) return file;
  const Path whole = std::filesystem::absolute(file, ignored);
  // Tidying "link/../x" would name another file.
  return std::filesystem::equivalent(whole, whole.lexically_normal(), ignored) ? whole.lexically_normal()
                                                                               : whole;
}

Path real_path(const Path& file) {
  if (!is_own_file(file)) return file.lexically_normal();
  std::error_code failed;
  const Path real = std::filesystem::weakly_canonical(lasting_path(file), failed);
  return failed ? lasting_path(file) : real;
}

}  // namespace waydown::editor
