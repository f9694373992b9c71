#pragma once

#include <cstdio>
#include <string>

namespace waydown::detail {

/// fopen() for a path in UTF-8, whatever the system's code page.
std::FILE* open_for_writing(const std::string& path);

}  // namespace waydown::detail
