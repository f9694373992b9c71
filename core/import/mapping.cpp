#include "core/import/mapping.hpp"

#include <algorithm>

#include "core/level/json_source.hpp"
#include "core/level/json_writer.hpp"

namespace waydown::import {
namespace {

constexpr std::string_view map_format = "waydown-import-map";
constexpr std::array<std::string_view, 7> map_fields = {"layers", "tiles",   "classes", "fields",
                                                        "format", "version", "$schema"};

}  // namespace

std::string_view section_of(NameKind kind) { return map_fields[static_cast<std::size_t>(kind)]; }

std::span<const std::string_view> meanings_of(NameKind kind) {
  static constexpr std::string_view layers[] = {"wall", "floor", "tiles", "ignore"};
  static constexpr std::string_view tiles[] = {"wall", "floor", "object", "layer"};
  static constexpr std::string_view classes[] = {"start",    "announcer", "trigger", "button",  "key",
                                                 "treasure", "door",      "chest",   "counter", "monster",
                                                 "waydown",  "decor",     "relay",   "wall"};
  static constexpr std::string_view fields[] = {"target", "source", "lock",   "color", "messages", "gives",
                                                "patrol", "count",  "hidden", "open",  "props"};
  switch (kind) {
    case NameKind::layer: return layers;
    case NameKind::tile: return tiles;
    case NameKind::object_class: return classes;
    default: return fields;
  }
}

Result<Mapping> parse_mapping(std::string bytes, std::string file) {
  const auto source = JsonSource::parse(std::move(bytes), std::move(file));
  if (!source) return fail(source.error());
  Mapping mapping;
  const Result<> read = source->read([&](JsonValue root) {
    if (root.find("format") || root.find("version")) root.check_format(map_format, 1);
    // A mistyped section would leave every answer in it unheard.
    for (const auto& [name, value] : root.fields()) {
      if (std::ranges::count(map_fields, name) > 0) continue;
      value.refuse(unknown_field_message(name, map_fields) +
                   " (a map has layers, tiles, classes and fields)");
    }
    for (const NameKind kind : name_kinds) {
      const auto section = root.find(section_of(kind));
      if (!section) continue;
      for (const auto& [name, value] : section->fields()) {
        if (!value.is_null()) mapping[{kind, name}] = meanings_of(kind)[value.choice(meanings_of(kind))];
      }
    }
  });
  if (!read) return fail(read.error());
  return mapping;
}

std::string mapping_text(const Mapping& mapping) {
  std::string out;
  JsonWriter json(out, JsonWriter::Layout::file);
  json.text("format", map_format);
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
