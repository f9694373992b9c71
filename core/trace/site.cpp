#include "core/trace/site.hpp"

#include <charconv>

namespace waydown::trace {

Site parse_site(std::string_view site) {
  Site parsed{.file = site};
  // With two numbers the last is a column, and the line replaces it.
  for (int i = 0; i < 2; ++i) {
    const std::size_t colon = parsed.file.rfind(':');
    if (colon == std::string_view::npos) break;
    const char* end = parsed.file.data() + parsed.file.size();
    int number = 0;
    const auto read = std::from_chars(parsed.file.data() + colon + 1, end, number);
    if (read.ec != std::errc() || read.ptr != end || number < 0) break;
    parsed = {parsed.file.substr(0, colon), number};
  }
  parsed.file = parsed.file.substr(0, parsed.file.find('?'));
  return parsed;
}

std::string short_site(std::string_view site) {
  const Site parsed = parse_site(site);
  return std::string(parsed.file_name()) + (parsed.line == 0 ? "" : ":" + std::to_string(parsed.line));
}

}  // namespace waydown::trace
