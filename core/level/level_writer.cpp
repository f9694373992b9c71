#include <fmt/format.h>

#include <algorithm>

#include "core/level/fields.hpp"
#include "core/level/json_writer.hpp"
#include "core/level/level_file.hpp"
#include "core/level/level_stream.hpp"
#include "core/level/types/type.hpp"
#include "core/level/types/type_file.hpp"

namespace waydown {
namespace {

void write_room(std::string& out, const Room& room) {
  JsonWriter json(out);
  json.text("id", room.id);
  json.number("x", room.area.x);
  json.number("y", room.area.y);
  json.number("w", room.area.w);
  json.number("h", room.area.h);
  json.unknown(room.unknown, room_fields);
  json.close();
}

void write_hallway(std::string& out, const Hallway& hallway) {
  JsonWriter json(out);
  json.text("id", hallway.id);
  json.text("from", hallway.from);
  json.text("to", hallway.to);
  if (hallway.bend != Bend::horizontal) json.text("bend", name_of(hallway.bend));
  if (!hallway.via.empty()) {
    json.list("via", hallway.via,
              [](std::string& to, Tile at) { to += fmt::format("[{}, {}]", at.x, at.y); });
  }
  json.unknown(hallway.unknown, hallway_fields);
  json.close();
}

void write_reaction(std::string& out, const Reaction& reaction) {
  JsonWriter json(out);
  json.text("topic", reaction.topic);
  json.optional_text("do", reaction.action);
  if (reaction.once) json.flag("once", true);
  json.optional_text("say", reaction.say);
  json.unknown(reaction.unknown, reaction_fields);
  json.close();
}

/// The topics of its own type, or else the other fields, where they differ from their defaults.
void write_own_fields(JsonWriter& json, const Object& object, bool topics) {
  if (object.fields.empty()) return;
  for (const FieldDefinition& field : object.type->fields) {
    const FieldValue& value = object.value(field);
    if ((field.kind == FieldKind::topic) != topics || value == field.fallback) continue;
    if (field.kind == FieldKind::flag) {
      json.flag(field.name, std::get<int>(value) != 0);
    } else if (field.kind == FieldKind::number) {
      json.number(field.name, std::get<int>(value));
    } else if (field.kind == FieldKind::lines) {
      json.list(field.name, std::get<std::vector<std::string>>(value), write_json_text);
    } else {
      json.text(field.name, std::get<std::string>(value));
    }
  }
}

void write_object(std::string& out, const Object& object, int version) {
  const Type& type = *object.type;
  JsonWriter json(out);
  json.text("id", object.id);
  json.text("type", type.name);
  if (object.place) {
    json.number("x", object.place->x);
    json.number("y", object.place->y);
    if (type.may_be_wide && object.place->w != 1) json.number("w", object.place->w);
    if (type.may_be_wide && object.place->h != 1) json.number("h", object.place->h);
  }
  if (type.may_ring) json.optional_text("ring", object.ring);
  write_own_fields(json, object, false);
  if (object.hidden) json.flag("hidden", true);
  json.optional_text("publishes", object.publishes);
  write_own_fields(json, object, true);
  json.optional_text("taught_by", object.taught_by);
  json.optional_text("mechanic", object.mechanic);
  if (type.can_fire) {
    if (object.required) json.flag("required", true);
    json.optional_text("after", object.after);
    if (object.obtainable) json.flag("obtainable", true);
  }
  if (!object.on.empty()) json.list("on", object.on, write_reaction);
  json.optional_text("name", object.name);
  json.optional_text("sprite", object.sprite);
  if (!object.props.empty() && object.props != "null") json.json("props", object.props);
  write_unknown(json, object.unknown, object_fields(object, version), object_fields(object, 1));
  json.close();
}

/// A generous guess. Pages that are never written cost nothing, whereas growing holds two copies.
std::size_t likely_text_size(const Level& level) {
  std::size_t size = 256 * (level.rooms.size() + level.hallways.size() + level.objects.size() + 1);
  for (const std::string& row : level.tiles) size += row.size() + 8;
  return size;
}

}  // namespace

void write_unknown(JsonWriter& json, const UnknownFields& fields, FieldNames known,
                   FieldNames known_in_first) {
  json.unknown(fields, known);
  for (const UnknownField& field : fields) {
    if (std::ranges::count(known, field.name) == 0 || std::ranges::count(known_in_first, field.name) > 0)
      continue;
    std::string name = field.name;
    do {
      name += "_v1";
    } while (std::ranges::count(fields, name, &UnknownField::name) + std::ranges::count(known, name) > 0);
    json.json(name, field.json);
  }
}

LevelWriter::LevelWriter(const Level& level, int version, std::string& out)
    : json_(out, JsonWriter::Layout::file), version_(version) {
  json_.text("format", level_format);
  json_.number("version", version);
  json_.optional_text("name", level.name);
  json_.number("width", level.width);
  json_.number("height", level.height);
  if (level.health != default_health) json_.number("health", level.health);
  if (level.may_get_stuck) json_.flag("may_get_stuck", true);
  write_unknown(json_, level.unknown, level_fields(version), level_fields(1));
  if (!level.art.empty()) json_.json("art", level.art);
  write_type_sources(json_, level.types);
  if (!level.rooms.empty()) json_.list("rooms", level.rooms, write_room);
  if (!level.hallways.empty()) json_.list("hallways", level.hallways, write_hallway);
  if (!level.tiles.empty()) json_.list("tiles", level.tiles, write_json_text);
  json_.begin_list("objects");
}

void LevelWriter::add(const Object& object) { write_object(json_.item(), object, version_); }

void LevelWriter::close() {
  json_.end_list();
  json_.close();
}

void relabel_version(std::string& text, int version) {
  static_assert(level_version < 10);
  // It comes before any text of the user's, so it is the first digit.
  text[text.find_first_of("0123456789")] = static_cast<char>('0' + version);
}

std::string level_text(const Level& level) {
  std::string out;
  out.reserve(likely_text_size(level));
  LevelWriter writer(level, lowest_version(level), out);
  for (const Object& object : level.objects) writer.add(object);
  writer.close();
  return out;
}

}  // namespace waydown
