#include <algorithm>

#include "core/base/system/win32.hpp"

namespace waydown {

std::wstring system::widen(std::string_view utf8) {
  std::wstring wide(utf8.size(), L'\0');
  const auto size = static_cast<int>(utf8.size());
  wide.resize(::MultiByteToWideChar(CP_UTF8, 0, utf8.data(), size, wide.data(), size));
  return wide;
}

std::string system::narrow(std::wstring_view utf16) {
  std::string text(utf16.size() * 3, '\0');
  text.resize(::WideCharToMultiByte(CP_UTF8, 0, utf16.data(), static_cast<int>(utf16.size()), text.data(),
                                    static_cast<int>(text.size()), nullptr, nullptr));
  return text;
}

Path to_path(std::string_view utf8) { return system::widen(utf8); }

std::string to_utf8(const Path& path) {
  std::string text = system::narrow(path.native());
  std::ranges::replace(text, '\\', '/');
  return text;
}

std::error_code system::last_error() {
  const std::error_code code(static_cast<int>(::GetLastError()), std::system_category());
  // "Permission denied" would hide that another program has the file open.
  if (code.value() == ERROR_SHARING_VIOLATION || code.value() == ERROR_LOCK_VIOLATION) return code;
  const std::error_condition common = code.default_error_condition();
  return {common.value(), common.category()};
}

}  // namespace waydown
