#include "editor/model/file_link.hpp"

#include "core/base/system.hpp"

namespace waydown::editor {

std::optional<FileStamp> stamp_of(const Path& file) {
  std::error_code no_size;
  const auto time = system::time_written(file);
  const std::uintmax_t size = std::filesystem::file_size(file, no_size);
  if (!time || no_size) return std::nullopt;
  return FileStamp{*time, size};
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
  return is_own_file(file) ? system::true_path(lasting_path(file)) : file.lexically_normal();
}

}  // namespace waydown::editor
