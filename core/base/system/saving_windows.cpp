#include <algorithm>

#include "core/base/system.hpp"
#include "core/base/system/win32.hpp"

namespace waydown::system {
namespace {

constexpr DWORD shared_with_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

std::error_code write_all(HANDLE file, std::string_view bytes) {
  for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count)) {
    const auto size = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), 1U << 24));
    if (!::WriteFile(file, bytes.data(), size, &count, nullptr)) return last_error();
  }
  return {};
}

bool set_size(HANDLE file, LONGLONG size) {
  FILE_END_OF_FILE_INFO end{};
  end.EndOfFile.QuadPart = size;
  return ::SetFileInformationByHandle(file, FileEndOfFileInfo, &end, sizeof end);
}

/// Who may use the file; empty if it is missing, or its file system does not say.
std::vector<char> permissions_of(const Path& file) {
  DWORD size = 0;
  ::GetFileSecurityW(file.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
  std::vector<char> permissions(size);
  if (!::GetFileSecurityW(file.c_str(), DACL_SECURITY_INFORMATION, permissions.data(), size, &size))
    return {};
  return permissions;
}

std::error_code write_temporary(const Path& file, Path& temporary, std::string_view bytes,
                                const std::function<void(SaveStage)>& on_stage) {
  std::vector<char> permissions = permissions_of(file);
  SECURITY_ATTRIBUTES security{sizeof security, permissions.empty() ? nullptr : permissions.data(), FALSE};
  Handle open;
  do {
    temporary = temporary_beside(file);
    open = open_handle(temporary, GENERIC_WRITE, 0, CREATE_NEW, &security);
  } while (!open && ::GetLastError() == ERROR_FILE_EXISTS);
  if (!open) return last_error();
  on_stage(SaveStage::created);
  if (const std::error_code code = write_all(open.get(), bytes)) return code;
  on_stage(SaveStage::written);
  return ::FlushFileBuffers(open.get()) ? std::error_code() : last_error();
}

/// Gets past a holder that allows a rename, at the price of a moment in which the name leads nowhere.
bool swap_in(const Path& temporary, const Path& file) {
  const Path old = temporary_beside(file);
  if (!::MoveFileExW(file.c_str(), old.c_str(), 0)) return false;
  const bool swapped = ::MoveFileExW(temporary.c_str(), file.c_str(), MOVEFILE_WRITE_THROUGH);
  swapped ? ::DeleteFileW(old.c_str()) : ::MoveFileExW(old.c_str(), file.c_str(), 0);
  return swapped;
}

/// Windows renames over no file that is open. A virus scanner or a reader soon lets go.
bool rename_over(const Path& temporary, const Path& file) {
  for (const DWORD pause : {0, 10, 40, 150}) {
    ::Sleep(pause);
    if (::MoveFileExW(temporary.c_str(), file.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
      return true;
  }
  return swap_in(temporary, file);
}

struct Rewritten {
  std::error_code failure;
  bool damaged = false;
};

/// For a file whose holder allows writing but no rename, as fopen() does.
Rewritten rewrite(const Path& file, std::string_view bytes) {
  const Handle open = open_handle(file, GENERIC_WRITE, shared_with_all, OPEN_ALWAYS);
  if (!open) return {last_error()};
  // With the lock nobody reads half of each version, and with the room taken first a full disk harms nothing.
  OVERLAPPED start{};
  if (!::LockFileEx(open.get(), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, MAXDWORD, MAXLONG,
                    &start))
    return {last_error()};
  Rewritten result;
  if (!set_size(open.get(), std::ssize(bytes))) {
    result = {last_error()};
  } else if (const std::error_code code = write_all(open.get(), bytes)) {
    result = {code, true};
  } else if (!::FlushFileBuffers(open.get())) {
    result = {last_error(), true};
  }
  ::UnlockFileEx(open.get(), 0, MAXDWORD, MAXLONG, &start);
  return result;
}

}  // namespace

std::error_code replace_file(const Path& link, std::string_view bytes,
                             const std::function<void(SaveStage)>& on_stage) {
  const DWORD found = ::GetFileAttributesW(link.c_str());
  const DWORD attributes = found == INVALID_FILE_ATTRIBUTES ? 0 : found;
  if (attributes & FILE_ATTRIBUTE_DIRECTORY) return std::make_error_code(std::errc::is_a_directory);
  // A rename would get past a file's write protection.
  if (attributes & FILE_ATTRIBUTE_READONLY) return std::make_error_code(std::errc::permission_denied);
  if (const Handle old = open_handle(link, GENERIC_WRITE, shared_with_all, OPEN_EXISTING)) {
    if (::GetFileType(old.get()) != FILE_TYPE_DISK) return write_all(old.get(), bytes);
  } else if (::GetLastError() == ERROR_ACCESS_DENIED) {
    return last_error();
  }
  // MinGW's std::filesystem sees no links.
  const Path file = attributes & FILE_ATTRIBUTE_REPARSE_POINT ? true_path(link) : link;

  Path temporary;
  std::error_code code = write_temporary(file, temporary, bytes, on_stage);
  if (!code) on_stage(SaveStage::flushed);
  if (!code && !rename_over(temporary, file)) {
    const Rewritten rewritten = rewrite(file, bytes);
    if (rewritten.damaged) return rewritten.failure;  // The temporary file is now the only whole one.
    code = rewritten.failure;
  }
  ::DeleteFileW(temporary.c_str());
  if (!code) on_stage(SaveStage::renamed);
  return code;
}

}  // namespace waydown::system
