#include "core/base/text.hpp"

#include <fmt/format.h>
#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

#include <algorithm>
#include <vector>

namespace waydown {
namespace {

constexpr char32_t replacement_character = 0xFFFD;

/// A RapidJSON output stream.
struct StringSink {
  using Ch = char;
  void Put(char byte) { text += byte; }  // NOLINT(readability-identifier-naming)
  std::string& text;
};

char lower_letter(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

// Edits (insert, delete, change, swap neighbours) between two names, or more than 2 when they are far apart.
std::size_t slip_distance(std::string_view a, std::string_view b) {
  constexpr std::size_t far = 3;
  constexpr std::size_t longest_compared = 200;
  const auto [shorter, longer] = std::minmax({a.size(), b.size()});
  if (longer - shorter >= far || longer > longest_compared) return far;
  std::vector<std::size_t> older(b.size() + 1), old(b.size() + 1), row(b.size() + 1);
  for (std::size_t j = 0; j <= b.size(); ++j) old[j] = j;
  const auto same = [&](std::size_t i, std::size_t j) { return lower_letter(a[i]) == lower_letter(b[j]); };
  for (std::size_t i = 1; i <= a.size(); ++i) {
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (same(i - 1, j - 1) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i - 1, j - 2) && same(i - 2, j - 1)) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
    if (*std::min_element(row.begin(), row.end()) >= far) return far;
    older.swap(old);
    old.swap(row);
  }
  return old[b.size()];
}

// Any two short names are a few edits apart, so they get less slack.
std::size_t slips_allowed(std::string_view name) { return name.size() < 3 ? 0 : name.size() < 6 ? 1 : 2; }

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = lower_letter(c);
  return lower;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view space = " \t\r\n";
  const std::size_t first = text.find_first_not_of(space);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(space) - first + 1);
}

bool contains_any_case(std::string_view text, std::string_view part) {
  const auto same = [](char a, char b) { return lower_letter(a) == lower_letter(b); };
  return part.empty() || std::search(text.begin(), text.end(), part.begin(), part.end(), same) != text.end();
}

std::string with_commas(std::size_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string count_of(std::size_t count, std::string_view noun, std::string_view plural) {
  if (count != 1 && !plural.empty()) return fmt::format("{} {}", with_commas(count), plural);
  return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

bool is_near_miss(std::string_view typed, std::string_view name) {
  return typed != name && slip_distance(typed, name) <= slips_allowed(name);
}

std::string nearest_name(std::string_view typed, std::span<const std::string_view> names) {
  std::string_view best;
  std::size_t least = std::string_view::npos;
  for (const std::string_view name : names) {
    const std::size_t distance = slip_distance(typed, name);
    if (name != typed && distance <= slips_allowed(name) && distance < least) {
      least = distance;
      best = name;
    }
  }
  return std::string(best);
}

char32_t take_character(std::string_view& utf8) {
  rapidjson::MemoryStream bytes(utf8.data(), utf8.size());
  unsigned character = 0;
  const bool valid = rapidjson::UTF8<>::Decode(bytes, &character);
  utf8.remove_prefix(valid ? bytes.Tell() : 1);
  return valid ? character : replacement_character;
}

void append_character(std::string& utf8, char32_t character) {
  StringSink sink{utf8};
  rapidjson::UTF8<>::Encode(sink, character);
}

std::string printable(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const std::string_view before = text;
    const char32_t c = take_character(text);
    const bool broken = c == replacement_character && before.size() - text.size() == 1;
    const bool reorders = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    if (c == '\n' || c == '\t') {
      out += c == '\n' ? "\\n" : "\\t";
    } else if (broken || c < 0x20 || c == 0x7F) {
      out += fmt::format("\\x{:02x}", static_cast<unsigned char>(before.front()));
    } else if ((c >= 0x80 && c < 0xA0) || reorders) {
      out += fmt::format("\\u{:04x}", static_cast<unsigned>(c));
    } else {
      append_character(out, c);
    }
  }
  return out;
}

void append_json_string(std::string& out, std::string_view text) {
  out += '"';
  while (!text.empty()) {
    const char32_t c = take_character(text);
    if (c == '"' || c == '\\') {
      out += '\\';
      out += static_cast<char>(c);
    } else if (c == '\n' || c == '\t') {
      out += c == '\n' ? "\\n" : "\\t";
    } else if (c < 0x20 || (c >= 0x7F && c < 0xA0)) {
      out += fmt::format("\\u{:04x}", static_cast<unsigned>(c));
    } else {
      append_character(out, c);
    }
  }
  out += '"';
}

std::string json_string(std::string_view text) {
  std::string out;
  append_json_string(out, text);
  return out;
}

}  // namespace waydown
