#include "core/level/types/definition_keys.hpp"

#include <algorithm>

#include "core/level/fields.hpp"

namespace waydown {

void refuse_other_keys(JsonValue object, std::span<const std::string_view> keys) {
  for (const auto& [name, value] : object.fields()) {
    if (!is_users_field(name) && std::ranges::count(keys, name) == 0) {
      value.refuse(unknown_field_message(name, keys));
    }
  }
}

std::vector<JsonValue> one_or_more(JsonValue value) {
  if (!value.is_array()) return {value};
  std::vector<JsonValue> all;
  for (const JsonValue item : value.items()) all.push_back(item);
  return all;
}

void read_key(JsonValue object, std::string_view key, std::string& into) {
  if (const auto value = object.find(key)) into = value->string();
}

void read_key(JsonValue object, std::string_view key, bool& into) {
  if (const auto value = object.find(key)) into = value->boolean();
}

void read_key(JsonValue object, std::string_view key, int& into) {
  if (const auto value = object.find(key)) into = value->integer();
}

void read_key(JsonValue object, std::string_view key, std::vector<std::string>& into) {
  const auto value = object.find(key);
  if (!value) return;
  into.clear();
  for (const JsonValue item : one_or_more(*value)) into.push_back(item.string());
}

std::string title_of(std::string_view name) {
  std::string title(name);
  std::ranges::replace_if(
      title, [](char c) { return c == '_' || c == '-'; }, ' ');
  if (!title.empty() && title[0] >= 'a' && title[0] <= 'z')
    title[0] = static_cast<char>(title[0] - 'a' + 'A');
  return title;
}

}  // namespace waydown
