#include "core/base/files.hpp"

#include <fmt/format.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <fstream>

#include "core/base/builtin.hpp"
#include "core/base/system.hpp"

namespace waydown {
namespace {

constexpr std::string_view builtin_prefix = "builtin:";

tl::unexpected<Error> file_error(const Path& file, std::string cause, std::string kind = "io") {
  return fail({.kind = std::move(kind), .cause = std::move(cause), .file = to_utf8(file)});
}

Result<std::string> read_builtin(const Path& file) {
  const Path name = to_path(to_utf8(file).substr(builtin_prefix.size())).lexically_normal();
  for (const BuiltinFile& builtin : builtin_files()) {
    if (to_path(builtin.name) == name) return std::string(builtin.bytes);
  }
  return file_error(file, "cannot read: there is no such built-in file");
}

// Follows links by hand because a link to a file that does not exist yet must be followed too.
Result<Path> follow_links(const Path& file) {
  Path target = file;
  std::error_code code;
  for (int hops = 0; hops < 40; ++hops) {
    if (!std::filesystem::is_symlink(target, code)) return target;
    target = target.parent_path() / std::filesystem::read_symlink(target, code);
  }
  return file_error(file, "cannot save: its symbolic links form a loop");
}

}  // namespace

Path builtin_path(std::string_view name) { return to_path(std::string(builtin_prefix) += name); }

bool is_builtin(const Path& path) { return to_utf8(path).starts_with(builtin_prefix); }

Result<std::string> read_file(const Path& file, std::size_t max_bytes) {
  if (is_builtin(file)) return read_builtin(file);
  std::error_code code;
  if (std::filesystem::is_directory(file, code)) return file_error(file, "cannot read: it is a folder");
  std::ifstream stream(file, std::ios::binary);
  if (!stream) return file_error(file, "cannot read: " + std::generic_category().message(errno));

  const auto too_large = [&] {
    const bool in_mib = max_bytes >= (1U << 20);
    return file_error(file,
                      fmt::format("the file is larger than the limit of {} {}",
                                  in_mib ? max_bytes >> 20 : max_bytes, in_mib ? "MiB" : "bytes"),
                      "limit");
  };
  std::string bytes;
  if (const auto size = std::filesystem::file_size(file, code); !code) {
    if (size > max_bytes) return too_large();
    bytes.reserve(size);
  }
  std::array<char, 65536> block;
  while (stream.read(block.data(), block.size()) || stream.gcount() > 0) {
    const auto count = static_cast<std::size_t>(stream.gcount());
    if (bytes.size() + count > max_bytes) return too_large();
    bytes.append(block.data(), count);
  }
  if (stream.bad()) return file_error(file, "cannot read: " + std::generic_category().message(errno));
  return bytes;
}

Path temporary_beside(const Path& file) {
  static std::atomic<unsigned> serial = 0;
  return file.parent_path() / fmt::format(".waydown-{}-{}.tmp", system::process_id(), serial++);
}

Result<> save_file(const Path& file, std::string_view bytes, const std::function<void(SaveStage)>& on_stage) {
  if (is_builtin(file)) return file_error(file, "cannot save: it is built in; save a copy instead");
  const auto target = follow_links(file);
  if (!target) return fail(target.error());
  const std::error_code code = system::replace_file(
      *target, bytes, on_stage ? on_stage : [](SaveStage) {});
  if (code) return file_error(file, "cannot save: " + code.message());
  return {};
}

}  // namespace waydown
