#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "core/level/fields.hpp"
#include "core/level/json_source.hpp"

namespace waydown {
namespace {

constexpr std::size_t most_warnings = 20;

std::string did_you_mean_suffix(std::string_view typed, std::span<const std::string_view> names) {
  const std::string meant = nearest_name(typed, names);
  return meant.empty() ? "" : fmt::format("; did you mean '{}'?", meant);
}

void append_json_value(std::string& out, JsonValue value) {
  std::string_view comma;
  if (value.is_array()) {
    out += '[';
    for (const JsonValue item : value.items()) append_json_value(out += std::exchange(comma, ", "), item);
    out += ']';
  } else if (value.is_object()) {
    out += '{';
    for (const auto& [name, field] : value.fields()) {
      append_json_string(out += std::exchange(comma, ", "), name);
      append_json_value(out += ": ", field);
    }
    out += '}';
  } else if (value.is_string()) {
    append_json_string(out, value.string());
  } else {
    out += value.json();
  }
}

}  // namespace

std::string unknown_field_message(std::string_view name, std::span<const std::string_view> known) {
  return fmt::format("unknown field '{}'{}", name, did_you_mean_suffix(name, known));
}

JsonValue::Kind JsonValue::kind() const {
  switch (source_->first_byte(node_)) {
    case '{': return Kind::object;
    case '[': return Kind::array;
    case '"': return Kind::string;
    case 'n': return Kind::null;
    case 't':
    case 'f': return Kind::boolean;
    default: return Kind::number;
  }
}

std::string_view JsonValue::text() const { return source_->text_at(node_); }

int JsonValue::line() const { return source_->line_at(source_->places_[node_]); }

Error JsonValue::error(std::string cause, std::string kind) const {
  Error error = source_->error_at(source_->places_[node_], std::move(cause), std::move(kind));
  error.json_path = source_->path_to(node_);
  return error;
}

void JsonValue::refuse(std::string cause, std::string kind) const {
  throw error(std::move(cause), std::move(kind));
}

void JsonValue::expected(std::string_view what) const {
  const std::string_view found = is_object()          ? "an object"
                                 : is_array()         ? "an array"
                                 : text().size() > 40 ? "something too long to show"
                                                      : text();
  refuse(fmt::format("expected {}, found {}", what, found));
}

std::string JsonValue::string() const {
  if (is_string()) return source_->string_at(node_);
  if (kind() != Kind::number) expected("text in double quotes");
  return std::string(text());
}

bool JsonValue::boolean() const {
  if (kind() == Kind::boolean) return text() == "true";
  const std::string word = is_string() ? lower_case(trim(string())) : std::string(text());
  if (word == "true" || word == "yes" || word == "1") return true;
  if (word == "false" || word == "no" || word == "0") return false;
  expected("true or false");
}

double JsonValue::number() const {
  const auto number = is_string() ? parse_number(string()) : parse_number(text());
  if (!number) expected("a number");
  return *number;
}

int JsonValue::integer(int least, int most) const {
  const double value = number();
  if (value != std::floor(value)) expected("a whole number");
  if (value < least || value > most) expected(fmt::format("a number from {} to {}", least, most));
  return static_cast<int>(value);
}

std::size_t JsonValue::choice(std::span<const std::string_view> names) const {
  const std::string typed = string();
  const auto found = std::ranges::find(names, lower_case(trim(typed)));
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  std::string all;
  for (const std::string_view name : names) (all += all.empty() ? "" : ", ") += name;
  refuse(fmt::format("'{}' is none of {}{}", typed.substr(0, 60), all, did_you_mean_suffix(typed, names)));
}

JsonRange<JsonValue> JsonValue::items() const {
  if (!is_array()) expected("an array");
  return {source_, node_};
}

JsonRange<JsonField> JsonValue::fields() const {
  if (!is_object()) expected("an object");
  return {source_, node_};
}

std::optional<JsonValue> JsonValue::find(std::string_view name) const {
  for (const auto& [key, value] : fields()) {
    if (key == name) return value.is_null() ? std::nullopt : std::optional(value);
  }
  return std::nullopt;
}

JsonValue JsonValue::at(std::string_view name) const {
  if (const auto value = find(name)) return *value;
  for (const auto& [key, value] : fields()) {
    if (is_near_miss(key, name)) value.refuse(unknown_field_message(key, {&name, 1}));
  }
  refuse(fmt::format("the field '{}' is missing", name));
}

std::string JsonValue::json() const {
  if (!is_array() && !is_object() && !is_string()) return std::string(text());
  std::string out;
  append_json_value(out, *this);
  return out;
}

void JsonValue::check_format(std::string_view format, int newest) const {
  if (!is_object()) expected(fmt::format(R"(an object with "format": "{}")", format));
  const JsonValue given = at("format");
  if (lower_case(trim(given.string())) != format) given.expected(json_string(format));
  const JsonValue version = at("version");
  if (version.number() > newest) {
    version.refuse(
        fmt::format("this is {} version {}, and this release reads up to version {}; use a newer Waydown",
                    format, version.string(), newest),
        "version");
  }
  version.integer(1, newest);
}

UnknownFields JsonValue::unknown_fields(std::span<const std::string_view> known,
                                        std::vector<Error>& warnings) const {
  UnknownFields unknown;
  for (const auto& [name, value] : fields()) {
    if (value.is_null() || std::ranges::count(known, name) > 0) continue;
    unknown.push_back({name, value.json()});
    // Placing a warning costs a pass over the text.
    if (warnings.size() < most_warnings && !is_users_field(name)) {
      warnings.push_back(value.error(unknown_field_message(name, known), "unknown-field"));
    }
  }
  return unknown;
}

}  // namespace waydown
