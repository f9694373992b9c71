#include "core/trace/site.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

namespace waydown::trace {
namespace {

constexpr std::size_t hash_length = 8;

bool is_hex_hash(std::string_view part) {
  return part.size() >= hash_length && part.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

/// Vite, Rollup and esbuild end a name with a dash and eight characters, which may themselves be dashes.
bool ends_in_short_hash(std::string_view stem, bool in_assets) {
  if (stem.size() <= hash_length + 1 || stem[stem.size() - hash_length - 1] != '-') return false;
  const std::string_view tail = stem.substr(stem.size() - hash_length + 1);
  const auto unlike_a_word = [](unsigned char letter) {
    return std::isdigit(letter) != 0 || std::isupper(letter) != 0;
  };
  return in_assets || std::ranges::any_of(tail, unlike_a_word);
}

}  // namespace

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
    parsed = {parsed.file.substr(0, colon), number, parsed.line};
  }
  parsed.file = parsed.file.substr(0, parsed.file.find('?'));
  return parsed;
}

std::string short_site(std::string_view site) {
  const Site parsed = parse_site(site);
  return std::string(parsed.file_name()) + (parsed.line == 0 ? "" : ":" + std::to_string(parsed.line));
}

std::string plain_site(std::string_view site) {
  const Site parsed = parse_site(site);
  if (parsed.line == 0) return std::string(site);
  std::string_view file = parsed.file;
  if (file.starts_with("file://")) {
    file.remove_prefix(std::string_view("file://").size());
  } else if (file.starts_with("http://") || file.starts_with("https://")) {
    const std::size_t path = file.find('/', file.find("//") + 2);
    if (path != std::string_view::npos && path + 1 < file.size()) file.remove_prefix(path + 1);
  }
  return std::string(file) + ":" + std::to_string(parsed.line);
}

std::string name_without_hash(const Site& site) {
  const std::string_view name = site.file_name();
  if (!name.ends_with(".js") && !name.ends_with(".mjs")) return std::string(name);
  std::string_view stem = name.substr(0, name.rfind('.'));
  const std::string_view ending = name.substr(stem.size());
  const bool in_assets = site.file.substr(0, site.file.size() - name.size()).ends_with("assets/");
  if (ends_in_short_hash(stem, in_assets)) stem.remove_suffix(hash_length + 1);
  std::string plain;
  for (std::size_t start = 0; start < stem.size();) {
    const std::size_t end = std::min(stem.find_first_of(".-_", start + 1), stem.size());
    const std::string_view part = stem.substr(start, end - start);
    if (!is_hex_hash(part.substr(start == 0 ? 0 : 1))) plain += part;
    start = end;
  }
  return plain.append(ending);
}

}  // namespace waydown::trace
