#pragma once

#include <string>
#include <string_view>

namespace waydown::trace {

/// A `site` taken apart. It may be a path of any system or a URL, with or without a column.
struct Site {
  std::string_view file;  ///< without a URL's query
  int line = 0;           ///< 0 when it has none
  int column = 0;

  std::string_view file_name() const { return file.substr(file.find_last_of("/\\") + 1); }
};

Site parse_site(std::string_view site);

/// "file:line" without the folders.
std::string short_site(std::string_view site);

/// "folder/file:line", without a web server's address, a query or a column.
std::string plain_site(std::string_view site);

/// A script's name without the hash that a bundler gave it: "index.js" for "assets/index-Bx3k9aZ_.js".
std::string name_without_hash(const Site& site);

}  // namespace waydown::trace
