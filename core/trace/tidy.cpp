#include "core/trace/tidy.hpp"

#include <algorithm>
#include <charconv>

#include "core/base/encoding.hpp"
#include "core/base/text.hpp"

namespace waydown::trace {
namespace {

constexpr std::size_t unit_escape_size = 6;

char32_t escaped_unit(std::string_view text) {
  unsigned unit = 0;
  if (text.size() >= unit_escape_size && text.starts_with("\\u")) {
    std::from_chars(text.data() + 2, text.data() + unit_escape_size, unit, 16);
  }
  return unit;
}

void move_front(std::string_view& rest, std::size_t count, std::string& out) {
  out += rest.substr(0, count);
  rest.remove_prefix(std::min(count, rest.size()));
}

void move_string(std::string_view& rest, std::string& out) {
  move_front(rest, 1, out);
  while (!rest.empty() && rest.front() != '"') {
    const char32_t unit = escaped_unit(rest);
    if (is_high_surrogate(unit) && is_low_surrogate(escaped_unit(rest.substr(unit_escape_size)))) {
      move_front(rest, 2 * unit_escape_size, out);
    } else if (is_high_surrogate(unit) || is_low_surrogate(unit)) {
      out += "\\ufffd";
      rest.remove_prefix(unit_escape_size);
    } else {
      move_front(rest, rest.front() == '\\' ? 2 : 1, out);
    }
  }
  move_front(rest, 1, out);
}

void move_number(std::string_view& rest, std::string& out) {
  const std::string_view number = rest.substr(0, rest.find_first_not_of("0123456789+-.eE"));
  const bool huge = number.size() > 18 && number.find_first_of(".eE") == std::string_view::npos;
  if (huge) out += '"';
  move_front(rest, number.size(), out);
  if (huge) out += '"';
}

std::size_t non_number_size(std::string_view text) {
  for (const std::string_view word : {"NaN", "Infinity", "-Infinity"}) {
    if (text.starts_with(word)) return word.size();
  }
  return 0;
}

void drop_trailing_comma(std::string& out) {
  const std::size_t last = out.find_last_not_of(" \t\r");
  if (last != std::string::npos && out[last] == ',') out.erase(last);
}

}  // namespace

std::string tidy_line(std::string_view line, bool& in_comment) {
  std::string out;
  if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
  while (!line.empty()) {
    const char next = line.front();
    if (in_comment) {
      const std::size_t end = line.find("*/");
      if (end == std::string_view::npos) break;
      line.remove_prefix(end + 2);
      out += ' ';
      in_comment = false;
    } else if (line.starts_with("/*")) {
      line.remove_prefix(2);
      in_comment = true;
    } else if (line.starts_with("//") || next == '#') {
      break;
    } else if (next == '"') {
      move_string(line, out);
    } else if (const std::size_t size = non_number_size(line); size > 0) {
      out += "null";
      line.remove_prefix(size);
    } else if (next == '-' || (next >= '0' && next <= '9')) {
      move_number(line, out);
    } else {
      if (next == '}' || next == ']') drop_trailing_comma(out);
      move_front(line, 1, out);
    }
  }
  drop_trailing_comma(out);
  return std::string(trim(out));
}

}  // namespace waydown::trace
