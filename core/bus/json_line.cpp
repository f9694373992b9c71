#include "core/bus/json_line.hpp"

#include <array>
#include <charconv>
#include <cmath>

namespace waydown::detail {
namespace {

/// The length of the well-formed character of two or more bytes that `text` starts with, or 0.
std::size_t wide_character_length(std::string_view text) {
  const auto first = static_cast<unsigned char>(text[0]);
  const std::size_t length = first >= 0xF8   ? 0
                             : first >= 0xF0 ? 4
                             : first >= 0xE0 ? 3
                             : first >= 0xC0 ? 2
                                             : 0;
  if (length == 0 || length > text.size()) return 0;
  char32_t code = first & (0x7FU >> length);
  for (const char next : text.substr(1, length - 1)) {
    if ((next & 0xC0) != 0x80) return 0;
    code = code << 6 | (next & 0x3F);
  }
  constexpr std::array<char32_t, 5> least = {0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  return code < least[length] || code > 0x10FFFF || surrogate ? 0 : length;
}

template <class Number>
void append_number(std::string& out, Number number) {
  std::array<char, 32> digits;
  out.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

}  // namespace

void append_json(std::string& out, std::string_view text) {
  out += '"';
  while (!text.empty()) {
    const auto byte = static_cast<unsigned char>(text[0]);
    std::size_t length = 1;
    if (byte < 0x20) {
      out += byte < 0x10 ? "\\u000" : "\\u001";
      out += "0123456789abcdef"[byte & 0xF];
    } else if (byte < 0x80) {
      if (byte == '"' || byte == '\\') out += '\\';
      out += text[0];
    } else if (const std::size_t wide = wide_character_length(text)) {
      length = wide;
      out += text.substr(0, wide);
    } else {
      out += "\\ufffd";
    }
    text.remove_prefix(length);
  }
  out += '"';
}

void append_json(std::string& out, const Value& value) {
  const Value::Variant& held = value.variant();
  if (const auto* integer = std::get_if<std::int64_t>(&held)) {
    append_number(out, *integer);
  } else if (const auto* text = std::get_if<std::string_view>(&held)) {
    append_json(out, *text);
  } else if (const auto* flag = std::get_if<bool>(&held)) {
    out += *flag ? "true" : "false";
  } else if (const auto* number = std::get_if<double>(&held); number && std::isfinite(*number)) {
    append_number(out, *number);
  } else {
    out += "null";
  }
}

std::string site_text(const Site& site) {
  std::string text(site.file);
  if (!text.empty() && site.line) text.append(":").append(std::to_string(site.line));
  return text;
}

JsonLine::JsonLine(std::string& out, std::string_view type) : out_(out) {
  out_.append(R"({"t":")").append(type) += '"';
}

JsonLine& JsonLine::always(std::string_view key, const Value& value) {
  out_.append(",\"").append(key).append("\":");
  append_json(out_, value);
  return *this;
}

JsonLine& JsonLine::at(const std::optional<Spot>& spot) {
  if (spot) {
    out_ += R"(,"at":[)";
    append_number(out_, spot->x);
    out_ += ',';
    append_number(out_, spot->y);
    out_ += ']';
  }
  return *this;
}

}  // namespace waydown::detail
