#pragma once

#include <string>
#include <string_view>

namespace waydown::trace {

/// A `site` taken apart. It may be a path of any system or a URL, with or without a column.
struct Site {
  std::string_view file;  ///< without a URL's query
  int line = 0;           ///< 0 when it has none

  std::string_view file_name() const { return file.substr(file.find_last_of("/\\") + 1); }
};

Site parse_site(std::string_view site);

/// "file:line" without the folders.
std::string short_site(std::string_view site);

}  // namespace waydown::trace
