#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "core/base/result.hpp"

namespace waydown {

using Path = std::filesystem::path;

/// Paths travel as UTF-8 in files, messages and widgets, with forward slashes on every system.
Path to_path(std::string_view utf8);
std::string to_utf8(const Path& path);

/// The path of a compiled-in file: builtin_path("levels/a.level.json") is "builtin:levels/a.level.json".
/// Paths relative to it stay built in, so a built-in campaign finds its levels as any other does.
Path builtin_path(std::string_view name);
bool is_builtin(const Path& path);

constexpr std::size_t max_file_bytes = std::size_t{256} << 20;

/// The bytes of a file, a pipe or a built-in file. More than `max_bytes` is a "limit" error.
Result<std::string> read_file(const Path& file, std::size_t max_bytes = max_file_bytes);

/// A new name each time, in the folder of `file`.
Path temporary_beside(const Path& file);

enum class SaveStage { created, written, flushed, renamed };

/// Replaces `file` all at once: writes a temporary file beside it, flushes it and renames it.
/// A symlink is followed and permissions are kept. On failure the old file is whole.
/// `on_stage` lets tests kill the process part-way.
Result<> save_file(const Path& file, std::string_view bytes,
                   const std::function<void(SaveStage)>& on_stage = {});

}  // namespace waydown
