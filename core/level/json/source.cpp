#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "core/level/json_source.hpp"

namespace waydown {
namespace {

constexpr std::array<bool, 256> is_structure = [] {
  std::array<bool, 256> table{};
  for (const unsigned char c : std::string_view("[]{}\"/")) table[c] = true;
  return table;
}();

/// Takes one escape, without its backslash, off the front of `text`.
char32_t take_escape(std::string_view& text) {
  const char letter = text.front();
  text.remove_prefix(1);
  if (letter != 'u') {
    const std::size_t control = std::string_view("bfnrt").find(letter);
    return control == std::string_view::npos ? letter : "\b\f\n\r\t"[control];
  }
  unsigned unit = 0;
  std::from_chars(text.data(), text.data() + 4, unit, 16);
  text.remove_prefix(is_high_surrogate(unit) ? 5 : 4);
  return is_high_surrogate(unit) ? join_surrogates(unit, take_escape(text)) : unit;
}

}  // namespace

Result<JsonSource> JsonSource::load(const Path& file) {
  auto bytes = read_file(file);
  if (!bytes) return fail(bytes.error());
  return parse(std::move(*bytes), to_utf8(file));
}

Result<> JsonSource::read(const std::function<void(JsonValue root)>& reader) const {
  try {
    reader(JsonValue(this, skip_space(0)));
  } catch (Error& error) {
    return fail(std::move(error));
  }
  return {};
}

std::string JsonSource::format() const {
  const JsonValue root(this, skip_space(0));
  const auto format = root.is_object() ? root.find("format") : std::nullopt;
  return format && format->is_string() ? lower_case(trim(format->string())) : "";
}

std::size_t JsonSource::skip_lines(std::size_t at) const {
  for (;;) {
    const char c = text_[at];
    if (c == ' ' || c == '\n' || c == '\r' || c == '\t') {
      ++at;
    } else if (c == '/' && text_[at + 1] == '/') {
      at = std::min(text_.find_first_of("\r\n", at), text_.size());
    } else if (c == '/' && text_[at + 1] == '*') {
      const std::size_t close = text_.find("*/", at + 2);
      if (close == std::string::npos) return at;
      at = close + 2;
    } else {
      return at;
    }
  }
}

std::size_t JsonSource::end_of(std::size_t value) const {
  const char* const text = text_.data();
  const char first = text[value];
  std::size_t at = value + 1;
  if (first != '"' && first != '[' && first != '{') {
    const auto in_word = [](char c) { return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == 'E'; };
    while (in_word(text[at]) || text[at] == '.' || text[at] == '-' || text[at] == '+') ++at;
    return at;
  }
  // Most strings end sooner than their extent could be looked up.
  if (first == '"') {
    while (text[at] != '"' && text[at] != '\\' && at < value + 64) ++at;
    if (text[at] == '"') return at + 1;
  }
  const auto noted = std::ranges::lower_bound(extents_, value, {}, &Extent::begin);
  if (noted != extents_.end() && noted->begin == value) return noted->end;
  if (first == '"') {
    while (text[at] != '"') at += text[at] == '\\' ? 2 : 1;
    return at + 1;
  }
  for (;;) {
    while (!is_structure[static_cast<unsigned char>(text[at])]) ++at;
    if (text[at] == ']' || text[at] == '}') return at + 1;
    at = text[at] == '/' ? skip_space(at) : end_of(at);
  }
}

std::size_t JsonSource::after(std::size_t value) const {
  const std::size_t at = skip_space(end_of(value));
  return text_[at] == ',' ? skip_space(at + 1) : at;
}

std::size_t JsonSource::value_of(std::size_t key) const { return skip_space(skip_space(end_of(key)) + 1); }

std::string JsonSource::string_at(std::size_t quote) const {
  std::string_view raw(&text_[quote + 1], end_of(quote) - quote - 2);
  std::size_t slash = raw.find('\\');
  if (slash == std::string_view::npos) return std::string(raw);
  std::string text;
  for (; slash != std::string_view::npos; slash = raw.find('\\')) {
    text += raw.substr(0, slash);
    raw.remove_prefix(slash + 1);
    append_character(text, take_escape(raw));
  }
  return text += raw;
}

std::string JsonSource::path_to(std::size_t offset) const {
  std::string path;
  for (std::size_t at = skip_space(0); at < offset;) {
    const bool object = text_[at] == '{';
    std::size_t index = 0;
    std::size_t entry = skip_space(at + 1);
    for (;; entry = after(at), ++index) {
      at = object ? value_of(entry) : entry;
      if (end_of(at) > offset) break;
    }
    path += object ? (path.empty() ? "" : ".") + string_at(entry) : fmt::format("[{}]", index);
  }
  return path;
}

Error JsonSource::error_at(std::size_t offset, std::string cause, std::string kind) const {
  Error error{.kind = std::move(kind), .cause = std::move(cause), .file = file_, .line = 1, .column = 1};
  for (std::size_t i = 0; i < offset; ++i) {
    if (text_[i] == '\n' || (text_[i] == '\r' && text_[i + 1] != '\n')) {
      ++error.line;
      error.column = 1;
    } else if ((text_[i] & 0xC0) != 0x80) {
      ++error.column;
    }
  }
  return error;
}

Result<std::string> canonical_json(std::string_view text) {
  const auto source = JsonSource::parse(std::string(text));
  if (!source) return fail(source.error());
  std::string json;
  return source->read([&](JsonValue root) { json = root.json(); }).map([&] { return json; });
}

}  // namespace waydown
