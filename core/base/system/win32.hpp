#pragma once

#include <windows.h>

#include <memory>
#include <string>
#include <system_error>
#include <vector>

#include "core/base/files.hpp"
#include "core/base/system/wide_text.hpp"

// What the *_windows.cpp files share.
namespace waydown::system {

struct CloseHandleOf {
  void operator()(HANDLE handle) const { ::CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, CloseHandleOf>;

/// CreateFileW(), but null on failure.
Handle open_handle(const Path& file, DWORD access, DWORD sharing, DWORD disposition,
                   SECURITY_ATTRIBUTES* security = nullptr);

/// GetLastError(), in the words of other systems where they have the same error.
std::error_code last_error();

/// Starts `arguments[0]`, looked for as has_program() does, and fills `started`.
Result<> create_process(const std::vector<std::string>& arguments, DWORD flags, STARTUPINFOEXW& start,
                        PROCESS_INFORMATION& started);

}  // namespace waydown::system
