#include <share.h>
#include <windows.h>

#include "core/bus/open_file.hpp"

namespace waydown::detail {

std::FILE* open_for_writing(const std::string& path) {
  std::wstring wide(path.size() + 1, L'\0');
  ::MultiByteToWideChar(CP_UTF8, 0, path.c_str(), -1, wide.data(), static_cast<int>(wide.size()));
  // Shared, so that the debugger can follow the file while the game writes it.
  return ::_wfsopen(wide.c_str(), L"wb", _SH_DENYNO);
}

}  // namespace waydown::detail
