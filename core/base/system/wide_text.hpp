#pragma once

#include <string>
#include <string_view>

// Windows only: between our UTF-8 and its UTF-16. What is not valid becomes U+FFFD.
namespace waydown::system {

std::wstring widen(std::string_view utf8);
std::string narrow(std::wstring_view utf16);

}  // namespace waydown::system
