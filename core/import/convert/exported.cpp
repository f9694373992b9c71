#include "core/import/convert/exported.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/import/export.hpp"
#include "core/level/level_file.hpp"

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
    } else if (property.name != exported::placeless && property.name != exported::godot_node &&
               property.references.empty()) {
      fields.push_back({property.name, property.json});
    }
  }
  return fields;
}

std::string exported_version(const Conversion& conversion) {
  return find_field(conversion.maps.front().source.fields, exported::version)->json;
}

/// The level reader judges what is restored, so the two cannot drift apart.
Result<LevelFile> read_as_level(const Conversion& conversion, SourceFields fields, const TypeSet& types) {
  fields.insert(fields.begin(), {text_field("format", std::string(level_format)),
                                 {"version", exported_version(conversion)},
                                 {"width", "1"},
                                 {"height", "1"}});
  return parse_level(fields_json(fields), to_utf8(conversion.maps.front().source.file), types);
}

/// The map's own properties, as a level with nothing in it.
Level restored_header(const Conversion& conversion) {
  SourceFields fields = conversion.maps.front().source.fields;
  std::erase_if(fields, [](const SourceField& field) {
    return field.name == exported::version || field.name == exported::whole_rows ||
           field.name == "tile waydown:1";
  });
  Result<LevelFile> read = read_as_level(conversion, restored_fields(fields), {});
  if (read) return std::move(read->level);
  const Error& error = read.error();
  if (error.file != to_utf8(conversion.maps.front().source.file)) throw Error(error);
  throw Error{.kind = "format", .cause = "in the map's properties: " + error.json_path + ": " + error.cause};
}

SourceFields entity_fields(const Conversion& conversion, const SourceEntity& entity, const Type* type,
                           bool placed) {
  SourceFields fields = restored_fields(entity.fields);
  fields.push_back(text_field("id", entity.name));
  if (type != nullptr) {
    fields.push_back(text_field("type", type->name));
    placed =
        find_field(fields, "ring") == nullptr && find_field(entity.fields, exported::placeless) == nullptr;
  }
  if (!placed) return fields;
  const bool wide = type == nullptr || type->may_be_wide;
  const Tile anchor = conversion.tile_at(conversion.maps.front(), entity.anchor);
  const Rect area =
      wide ? conversion.tiles_of(conversion.maps.front(), entity.box) : Rect{anchor.x, anchor.y};
  fields.insert(fields.end(), {{"x", std::to_string(area.x)}, {"y", std::to_string(area.y)}});
  if (wide) fields.insert(fields.end(), {{"w", std::to_string(area.w)}, {"h", std::to_string(area.h)}});
  return fields;
}

/// An object that was copied in Tiled has its original's name.
template <class Item>
Item with_own_id(Conversion& conversion, Item item, const std::string& kind) {
  const std::string id = conversion.new_id(item.id.empty() ? kind : item.id);
  if (id != item.id) conversion.job.notes.add("Its name was empty or taken, so it has a new id", id);
  item.id = id;
  return item;
}

bool restore_entity(Conversion& conversion, const SourceEntity& entity) {
  std::string kind = lower_case(entity.kind);
  const TypeRef* type = conversion.level.types.find(entity.kind);
  if (kind == exported::area_class &&
      (entity.layer == "rooms" || entity.layer == "hallways" || type == nullptr)) {
    kind = entity.is_line ? "hallway" : "room";
    type = nullptr;
  }
  if (type == nullptr && kind != "room" && kind != "hallway") return false;
  const SourceFields fields =
      entity_fields(conversion, entity, type != nullptr ? &**type : nullptr, kind == "room");
  const auto read =
      read_as_level(conversion, {{type != nullptr ? "objects" : kind + "s", "[" + fields_json(fields) + "]"}},
                    conversion.level.types);
  if (!read) {
    conversion.job.notes.add("Its properties do not make a Waydown object, so it was guessed instead",
                             fmt::format("{} ({})", entity.name, read.error().cause));
    return false;
  }
  for (const Room& room : read->level.rooms)
    conversion.level.rooms.push_back(with_own_id(conversion, room, kind));
  for (const Hallway& way : read->level.hallways)
    conversion.level.hallways.push_back(with_own_id(conversion, way, kind));
  for (const Object& object : read->level.objects) {
    MapPart& map = conversion.maps.front();
    const Rect place = object.place.value_or(conversion.tiles_of(map, entity.box));
    Draft& draft =
        conversion.drafts.emplace_back(Draft{.subject = {&entity, map.source.name, entity.reference},
                                             .map = &map,
                                             .object = with_own_id(conversion, object, kind),
                                             .covered = intersection(place, map.area),
                                             .drawn_at = place.corner(),
                                             .exported = true});
    map.drafts.push_back(&draft);
    for (const SourceField& field : entity.fields) {
      if (!field.references.empty())
        draft.links.emplace_back(&field, conversion.job.guesser.field(field, *object.type).meaning);
    }
  }
  return true;
}

}  // namespace

bool is_exported(const SourceLevel& source) {
  return find_field(source.fields, exported::version) != nullptr;
}

std::unordered_set<const SourceEntity*> restore_entities(Conversion& conversion) {
  if (const std::string version = exported_version(conversion); version != "1" && version != "2") {
    throw Error{
        .kind = "version",
        .cause = fmt::format("this map holds a level of version {}, and this release reads up to version {}",
                             version, level_version)};
  }
  Level header = restored_header(conversion);
  header.width = conversion.level.width;
  header.height = conversion.level.height;
  if (header.types.sources.empty()) header.types = conversion.level.types;
  conversion.level = std::move(header);
  std::unordered_set<const SourceEntity*> restored;
  for (const SourceEntity& entity : conversion.maps.front().source.entities) {
    if (restore_entity(conversion, entity)) restored.insert(&entity);
  }
  return restored;
}

void restore_level(Conversion& conversion) {
  Level& level = conversion.level;
  const bool whole_rows = find_field(conversion.maps.front().source.fields, exported::whole_rows) != nullptr;
  if (!whole_rows) {
    if (const auto excess = floor_excess(level)) throw Error{.kind = "limit", .cause = excess->cause};
    return exported::patch_tiles(level, conversion.floor);
  }
  level.tiles = {};
  for (std::string& row : conversion.floor) level.tiles.push_back(std::move(row));
}

}  // namespace waydown::import
