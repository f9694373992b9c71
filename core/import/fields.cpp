#include "core/import/fields.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "core/import/words.hpp"
#include "core/level/json_writer.hpp"
#include "core/level/limits.hpp"

namespace waydown::import {
namespace {

/// Each level keeps its own JSON, so without a bound deep nesting would cost its square.
constexpr int deepest_member = 6;

void gather_items(SourceField& field, JsonValue value, int depth) {
  if (field.texts.size() + field.members.size() >= limits::max_import_fields)
    value.refuse("more items than the limit of " + with_commas(limits::max_import_fields), "limit");
  if (value.is_null() || depth > deepest_member) return;
  if (value.is_array()) {
    for (const JsonValue item : value.items()) gather_items(field, item, depth + 1);
  } else if (value.is_object()) {
    for (const auto& [name, member] : value.fields())
      gather_items(field.members.emplace_back(SourceField{name, member.json()}), member, depth + 1);
  } else {
    field.texts.push_back(value.is_string() ? value.string() : value.json());
  }
}

void flatten_into(SourceFields& all, const SourceFields& fields, const std::string& prefix) {
  for (const SourceField& field : fields) {
    if (field.members.empty() || !field.texts.empty() || !field.references.empty())
      all.push_back({prefix + field.name, field.json, field.texts, field.references, field.points});
    flatten_into(all, field.members, prefix + field.name + ".");
  }
}

}  // namespace

SourceField json_field(std::string name, JsonValue value) {
  SourceField field{std::move(name), value.json()};
  gather_items(field, value, 0);
  return field;
}

SourceField text_field(std::string name, std::string text) {
  return {std::move(name), json_string(text), {std::move(text)}};
}

const SourceField* find_field(const SourceFields& fields, std::string_view name) {
  const auto found = std::ranges::find(fields, name, &SourceField::name);
  return found == fields.end() ? nullptr : &*found;
}

std::string fields_json(const SourceFields& fields) {
  std::string out;
  JsonWriter json(out);
  std::unordered_set<std::string> written;
  for (const SourceField& field : fields) {
    if (written.insert(json_string(field.name)).second) json.json(field.name, field.json);
  }
  json.close();
  return out;
}

SourceFields inheriting(SourceFields own, const SourceFields& inherited) {
  if (inherited.empty()) return own;
  std::unordered_map<std::string, std::size_t> names;
  for (std::size_t i = 0; i < own.size(); ++i) names.emplace(own[i].name, i);
  for (const SourceField& field : inherited) {
    const auto found = names.find(field.name);
    if (found == names.end()) {
      own.push_back(field);
    } else if (SourceField& mine = own[found->second];
               mine.json.starts_with('{') && field.json.starts_with('{')) {
      mine.members = inheriting(std::move(mine.members), field.members);
      mine.json = fields_json(mine.members);
    }
  }
  return own;
}

SourceFields flattened(const SourceFields& fields) {
  SourceFields all;
  flatten_into(all, fields, "");
  return all;
}

bool is_off(std::string_view text) {
  if (const auto number = parse_number(text)) return *number == 0 || *number == -1;
  const std::string word = lower_case(trim(text));
  return word.empty() || word == "false" || word == "no" || word == "off" || word == "none" ||
         word == "nothing" || word == "null" || word == "nil";
}

bool is_on(std::string_view text) {
  const std::string word = lower_case(trim(text));
  return word == "true" || word == "yes" || word == "on" || word == "1";
}

bool is_set(const SourceField& field) {
  return !field.references.empty() || !field.points.empty() || !std::ranges::all_of(field.texts, is_off) ||
         std::ranges::any_of(field.members, is_set);
}

std::optional<bool> says_solid(const SourceField& field) {
  if (field.texts.size() != 1) return std::nullopt;
  const std::string& value = field.texts[0];
  const Words words(field.name);
  // Before Tiled had booleans, a property was often a flag by being there, with no value.
  const bool on = is_on(value) || (value.empty() && words.size() == 1 && words.has(wall_words));
  if ((!on && (!is_off(value) || value.empty())) || words.has(other_movers_words)) return std::nullopt;
  const bool denied = words.has(denial_words);
  if (words.has(wall_words)) return on != denied;
  if (words.has("walkable passable walk traversable")) return on == denied;
  return std::nullopt;
}

std::optional<bool> says_solid(const SourceFields& fields) {
  std::optional<bool> said;
  for (const SourceField& field : fields) {
    for (const std::optional<bool> one : {says_solid(field), says_solid(field.members)}) {
      if (one) said = said.value_or(false) || *one;
    }
  }
  return said;
}

}  // namespace waydown::import
