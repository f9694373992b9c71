#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/level/json_source.hpp"

namespace waydown {

Result<JsonSource> JsonSource::load(const Path& file, std::size_t max_bytes) {
  auto bytes = read_file(file, max_bytes);
  if (!bytes) return fail(bytes.error());
  return parse(std::move(*bytes), to_utf8(file), max_bytes);
}

Result<> JsonSource::read(const std::function<void(JsonValue root)>& reader) const {
  try {
    reader(JsonValue(this, 0));
  } catch (Error& error) {
    return fail(std::move(error));
  }
  return {};
}

std::string JsonSource::format() const {
  const JsonValue root(this, 0);
  const auto format = root.is_object() ? root.find("format") : std::nullopt;
  return format && format->is_string() ? lower_case(trim(format->string())) : "";
}

std::string_view JsonSource::text_at(std::size_t node) const {
  const std::size_t begin = places_[node];
  std::size_t end = begin;
  if (text_[begin] == '"') {
    end = places_[node + 1];
  } else {
    const auto in_word = [](char c) { return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || c == 'E'; };
    while (in_word(text_[end]) || text_[end] == '.' || text_[end] == '-' || text_[end] == '+') ++end;
  }
  return {&text_[begin], end - begin};
}

std::string JsonSource::path_to(std::size_t node) const {
  std::string path;
  for (std::size_t at = 0; at < node;) {
    const bool object = first_byte(at) == '{';
    std::size_t index = 0;
    std::size_t entry = at + 2;
    for (;; entry = after(at), ++index) {
      at = object ? after(entry) : entry;
      if (after(at) > node) break;
    }
    path += object ? (path.empty() ? "" : ".") + string_at(entry) : fmt::format("[{}]", index);
  }
  return path;
}

void JsonSource::find_lines() {
  for (const char ending : {'\n', '\r'}) {
    const auto sorted = static_cast<std::ptrdiff_t>(line_starts_.size());
    for (std::size_t at = text_.find(ending); at != std::string::npos; at = text_.find(ending, at + 1)) {
      if (ending == '\n' || text_[at + 1] != '\n') line_starts_.push_back(static_cast<std::uint32_t>(at + 1));
    }
    std::ranges::inplace_merge(line_starts_, line_starts_.begin() + sorted);
  }
}

int JsonSource::line_at(std::size_t offset) const {
  return static_cast<int>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin());
}

Error JsonSource::error_at(std::size_t offset, std::string cause, std::string kind) const {
  Error error{.kind = std::move(kind),
              .cause = std::move(cause),
              .file = file_,
              .line = line_at(offset),
              .column = 1};
  for (std::size_t i = line_starts_[static_cast<std::size_t>(error.line) - 1]; i < offset; ++i) {
    if ((text_[i] & 0xC0) != 0x80) ++error.column;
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
