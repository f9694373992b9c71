#include <algorithm>

#include "core/base/text.hpp"
#include "core/level/json_writer.hpp"

namespace waydown {

void write_json_text(std::string& out, std::string_view text) {
  const auto is_plain = [](unsigned char c) { return c >= ' ' && c < 0x7F && c != '"' && c != '\\'; };
  if (!std::ranges::all_of(text, is_plain)) return append_json_string(out, text);
  ((out += '"') += text) += '"';
}

void JsonWriter::text(std::string_view name, std::string_view value) { write_json_text(key(name), value); }

void JsonWriter::optional_text(std::string_view name, std::string_view value) {
  if (!value.empty()) text(name, value);
}

void JsonWriter::number(std::string_view name, long long value) { key(name) += std::to_string(value); }

void JsonWriter::unknown(const UnknownFields& fields, std::span<const std::string_view> known) {
  for (const UnknownField& field : fields) {
    if (std::ranges::count(known, field.name) == 0) json(field.name, field.json);
  }
}

void JsonWriter::begin_list(std::string_view name) {
  key(name) += '[';
  first_item_ = true;
}

std::string& JsonWriter::item() {
  separate(first_item_, "\n    ");
  return out_;
}

std::string& JsonWriter::key(std::string_view name) {
  separate(first_, "\n  ");
  write_json_text(out_, name);
  return out_ += ": ";
}

void JsonWriter::separate(bool& first, std::string_view new_line) {
  if (!first) out_ += ',';
  if (layout_ == Layout::file) {
    out_ += new_line;
  } else if (!first) {
    out_ += ' ';
  }
  first = false;
}

}  // namespace waydown
