#include "core/import/mapping.hpp"

#include <algorithm>

#include "core/level/json_writer.hpp"
#include "core/level/types/type.hpp"

namespace waydown::import {

std::string_view section_of(NameKind kind) {
  constexpr std::array<std::string_view, 4> sections = {"layers", "tiles", "classes", "fields"};
  return sections.at(static_cast<std::size_t>(kind));
}

std::vector<std::string> meanings_of(NameKind kind, const TypeSet& types) {
  if (kind == NameKind::layer) return {"wall", "floor", "tiles", "ignore"};
  std::vector<std::string> meanings;
  const auto add = [&](const std::string& meaning) {
    if (std::ranges::count(meanings, meaning) == 0) meanings.push_back(meaning);
  };
  if (kind == NameKind::tile) meanings = {"wall", "floor", "object", "layer"};
  if (kind == NameKind::field)
    meanings = {"target", "source", "warp", "lock", "messages", "patrol", "hidden", "props"};
  for (const TypeRef& type : types.all()) {
    if (kind != NameKind::field) add(type->name);
    for (const FieldDefinition& field : type->fields) {
      if (kind == NameKind::field && field.kind != FieldKind::topic) add(field.name);
    }
  }
  if (kind == NameKind::object_class) meanings.insert(meanings.end(), {"relay", "wall", "ignore"});
  return meanings;
}

std::string read_meaning(JsonValue value, NameKind kind, const TypeSet& types) {
  const std::vector<std::string> meanings = meanings_of(kind, types);
  return meanings[value.choice(std::vector<std::string_view>(meanings.begin(), meanings.end()))];
}

Mapping read_mapping(JsonValue root, const TypeSet& types) {
  Mapping mapping;
  for (const NameKind kind : name_kinds) {
    const auto section = root.find(section_of(kind));
    if (!section) continue;
    for (const auto& [name, value] : section->fields()) {
      if (!value.is_null()) mapping[{kind, name}] = read_meaning(value, kind, types);
    }
  }
  return mapping;
}

std::string mapping_text(const Mapping& mapping) {
  std::string out;
  JsonWriter json(out, JsonWriter::Layout::file);
  json.text("format", mapping_format);
  json.number("version", 1);
  for (const NameKind kind : name_kinds) {
    JsonWriter section(json.key(section_of(kind)));
    for (const auto& [name, meaning] : mapping) {
      if (name.first == kind) section.text(name.second, meaning);
    }
    section.close();
  }
  json.close();
  return out;
}

}  // namespace waydown::import
