#include "core/import/convert/exported.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/import/export.hpp"
#include "core/level/level_file.hpp"
#include "core/level/vocabulary.hpp"

namespace waydown::import {
namespace {

/// The fields that a JSON property holds, or none when it is not a JSON object.
std::optional<SourceFields> packed_fields(const SourceField& property) {
  const auto source = JsonSource::parse(property.texts.empty() ? property.json : property.texts[0]);
  SourceFields fields;
  const auto unpack = [&](JsonValue root) {
    for (const auto& [name, value] : root.fields()) fields.push_back({name, value.json()});
  };
  return source && source->read(unpack) ? std::optional(fields) : std::nullopt;
}

/// Properties as fields of the level format. The packed ones come first, and so win.
SourceFields restored_fields(const SourceFields& properties) {
  SourceFields fields;
  for (const SourceField& property : properties) {
    if (const auto packed = property.name == exported::more ? packed_fields(property) : std::nullopt) {
      fields.insert(fields.begin(), packed->begin(), packed->end());
    } else if (exported::holds_json(property.name) && !property.texts.empty()) {
      fields.push_back({property.name, canonical_json(property.texts[0]).value_or(property.json)});
    } else if (property.name != exported::placeless && property.references.empty()) {
      fields.push_back({property.name, property.json});
    }
  }
  return fields;
}

/// The level reader judges what is restored, so the two cannot drift apart.
Result<LevelFile> read_as_level(SourceFields fields) {
  fields.insert(
      fields.begin(),
      {text_field("format", std::string(level_format)), {"version", "1"}, {"width", "1"}, {"height", "1"}});
  return parse_level(fields_json(fields));
}

SourceFields entity_fields(const Conversion& conversion, const SourceEntity& entity, std::string_view list) {
  SourceFields fields = restored_fields(entity.fields);
  fields.push_back(text_field("id", entity.name));
  if (list == "hallways") return fields;
  bool wide = true;
  if (list == "objects") {
    fields.push_back(text_field("type", lower_case(entity.kind)));
    if (find_field(fields, "ring") != nullptr || find_field(entity.fields, exported::placeless) != nullptr)
      return fields;
    wide = may_be_wide(
        static_cast<ObjectType>(std::ranges::find(type_names, lower_case(entity.kind)) - type_names.begin()));
  }
  const Tile anchor = conversion.tile_at(entity.anchor);
  const Rect area = wide ? conversion.tiles_of(entity.box) : Rect{anchor.x, anchor.y};
  fields.insert(fields.end(), {{"x", std::to_string(area.x)}, {"y", std::to_string(area.y)}});
  if (wide) fields.insert(fields.end(), {{"w", std::to_string(area.w)}, {"h", std::to_string(area.h)}});
  return fields;
}

/// An object that was copied in Tiled has its original's name.
template <class Item>
Item with_own_id(Conversion& conversion, Item item, const std::string& kind) {
  const std::string id = conversion.new_id(item.id.empty() ? kind : item.id);
  if (id != item.id) conversion.notes.add("Its name was empty or taken, so it has a new id", id);
  item.id = id;
  return item;
}

bool restore_entity(Conversion& conversion, const SourceEntity& entity) {
  const std::string kind = lower_case(entity.kind);
  const std::string list = kind == "room" || kind == "hallway" ? kind + "s" : "objects";
  if (list == "objects" && std::ranges::count(type_names, entity.kind) == 0) return false;
  const auto read = read_as_level({{list, "[" + fields_json(entity_fields(conversion, entity, list)) + "]"}});
  if (!read) {
    conversion.notes.add("Its properties do not make a Waydown object, so it was guessed instead",
                         fmt::format("{} ({})", entity.name, read.error().cause));
    return false;
  }
  for (const Room& room : read->level.rooms)
    conversion.level.rooms.push_back(with_own_id(conversion, room, kind));
  for (const Hallway& way : read->level.hallways)
    conversion.level.hallways.push_back(with_own_id(conversion, way, kind));
  for (const Object& object : read->level.objects) {
    Draft& draft =
        conversion.drafts.emplace_back(Draft{&entity, with_own_id(conversion, object, kind), true});
    for (const SourceField& field : entity.fields) {
      if (!field.references.empty())
        draft.links.emplace_back(&field, conversion.guesser.field(field, object.type));
    }
  }
  return true;
}

}  // namespace

bool is_exported(const SourceLevel& source) {
  return find_field(source.fields, exported::version) != nullptr;
}

std::unordered_set<const SourceEntity*> restore_entities(Conversion& conversion) {
  if (const std::string& version = find_field(conversion.source.fields, exported::version)->json;
      version != "1") {
    throw Error{.kind = "version",
                .cause = fmt::format("this map holds a level of version {}, and this release reads version 1",
                                     version)};
  }
  std::unordered_set<const SourceEntity*> restored;
  for (const SourceEntity& entity : conversion.source.entities) {
    if (restore_entity(conversion, entity)) restored.insert(&entity);
  }
  return restored;
}

void restore_level(Conversion& conversion) {
  Level& level = conversion.level;
  SourceFields fields = conversion.source.fields;
  const bool whole_rows = find_field(fields, exported::whole_rows) != nullptr;
  std::erase_if(fields, [](const SourceField& field) {
    return field.name == exported::version || field.name == exported::whole_rows;
  });
  auto read = read_as_level(restored_fields(fields));
  if (!read)
    throw Error{.kind = "format",
                .cause = "in the map's properties: " + read.error().json_path + ": " + read.error().cause};
  level.name = read->level.name;
  level.unknown = read->level.unknown;
  level.tiles = read->level.tiles;
  if (!whole_rows) {
    if (const auto excess = floor_excess(level)) throw Error{.kind = "limit", .cause = excess->cause};
    return exported::patch_tiles(level, conversion.floor);
  }
  level.tiles = {};
  for (std::string& row : conversion.floor) level.tiles.push_back(std::move(row));
}

}  // namespace waydown::import
