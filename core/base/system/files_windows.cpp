#include <chrono>
#include <cstdint>

#include "core/base/system.hpp"
#include "core/base/system/win32.hpp"

namespace waydown::system {
namespace {

Path user_folder(const char* variable, const char* below_home) {
  const Path folder = to_path(environment(variable));
  return (folder.is_absolute() ? folder : home_folder() / below_home) / "Waydown";
}

}  // namespace

Handle open_handle(const Path& file, DWORD access, DWORD sharing, DWORD disposition,
                   SECURITY_ATTRIBUTES* security) {
  // The flag lets a folder be opened too.
  HANDLE handle = ::CreateFileW(file.c_str(), access, sharing, security, disposition,
                                FILE_FLAG_BACKUP_SEMANTICS, nullptr);
  return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

std::optional<std::filesystem::file_time_type> time_written(const Path& file) {
  // By handle, since a folder's own record of a file lags while that is open, and does not follow links.
  const Handle open = open_handle(file, FILE_READ_ATTRIBUTES, 0, OPEN_EXISTING);
  FILETIME written{};
  if (!open || !::GetFileTime(open.get(), nullptr, nullptr, &written)) return std::nullopt;
  using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;
  constexpr std::chrono::sys_days first_tick = std::chrono::year(1601) / 1 / 1;
  const Ticks ticks(std::int64_t{written.dwHighDateTime} << 32 | written.dwLowDateTime);
  return std::chrono::file_clock::from_sys(first_tick + ticks);
}

Path true_path(const Path& path) {
  const Handle open = open_handle(path, FILE_READ_ATTRIBUTES, 0, OPEN_EXISTING);
  if (!open) return path.has_relative_path() ? true_path(path.parent_path()) / path.filename() : path;
  std::wstring name(32768, L'\0');
  name.resize(::GetFinalPathNameByHandleW(open.get(), name.data(), static_cast<DWORD>(name.size()), 0));
  return name.empty() ? path : Path(name);
}

Path home_folder() {
  const Path home = to_path(environment("USERPROFILE"));
  return home.empty() ? Path(".") : home;
}

Path config_folder() { return user_folder("APPDATA", "AppData/Roaming"); }

Path state_folder() { return user_folder("LOCALAPPDATA", "AppData/Local"); }

// A folder in the user's profile is private from the start.
void make_private_folder(const Path& folder) {
  std::error_code ignored;
  std::filesystem::create_directories(folder, ignored);
}

// Its holder may delete the file, but nobody else can open it.
std::shared_ptr<void> try_lock(const Path& file) {
  return open_handle(file, GENERIC_WRITE, FILE_SHARE_DELETE, OPEN_ALWAYS);
}

}  // namespace waydown::system
