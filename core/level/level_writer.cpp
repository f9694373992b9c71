#include <fmt/core.h>

#include <algorithm>

#include "core/level/fields.hpp"
#include "core/level/json_writer.hpp"
#include "core/level/level_file.hpp"
#include "core/level/level_stream.hpp"
#include "core/level/vocabulary.hpp"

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
  json.optional_text("do", name_of(reaction.verb));
  if (const UnknownField* verb = unknown_verb(reaction)) json.json("do", verb->json);
  if (reaction.once) json.flag("once", true);
  json.optional_text("say", reaction.say);
  json.unknown(reaction.unknown, reaction_fields);
  json.close();
}

/// The fields of one type, where they differ from their defaults.
void write_own_fields(JsonWriter& json, const Object& object, FieldNames known) {
  static const Object plain;
  const auto differs = [&](std::string_view name, auto member) {
    return object.*member != plain.*member && std::ranges::find(known, name) != known.end();
  };
  if (differs("ring", &Object::ring)) json.text("ring", object.ring);
  if (differs("messages", &Object::messages)) json.list("messages", object.messages, write_json_text);
  if (differs("mode", &Object::mode)) json.text("mode", name_of(object.mode));
  if (differs("color", &Object::color)) json.text("color", object.color);
  if (differs("kept", &Object::kept)) json.flag("kept", object.kept);
  if (differs("open", &Object::open)) json.flag("open", object.open);
  if (differs("key", &Object::key)) json.text("key", object.key);
  if (differs("gives", &Object::gives)) json.text("gives", object.gives);
  if (differs("count", &Object::count)) json.number("count", object.count);
  if (differs("once", &Object::once)) json.flag("once", object.once);
  if (differs("history", &Object::history)) json.flag("history", object.history);
  if (differs("strategy", &Object::strategy)) json.text("strategy", name_of(object.strategy));
  if (differs("route", &Object::route)) json.text("route", object.route);
  if (differs("sight", &Object::sight)) json.number("sight", object.sight);
}

void write_object(std::string& out, const Object& object) {
  const FieldNames known = object_fields(object);
  JsonWriter json(out);
  json.text("id", object.id);
  json.text("type", name_of(object.type));
  if (object.place) {
    json.number("x", object.place->x);
    json.number("y", object.place->y);
    if (may_be_wide(object.type) && object.place->w != 1) json.number("w", object.place->w);
    if (may_be_wide(object.type) && object.place->h != 1) json.number("h", object.place->h);
  }
  write_own_fields(json, object, known);
  if (object.hidden) json.flag("hidden", true);
  json.optional_text("publishes", object.publishes);
  if (object.type == ObjectType::button) json.optional_text("publishes_up", object.publishes_up);
  json.optional_text("taught_by", object.taught_by);
  if (!object.on.empty()) json.list("on", object.on, write_reaction);
  json.optional_text("name", object.name);
  json.optional_text("sprite", object.sprite);
  if (!object.props.empty() && object.props != "null") json.json("props", object.props);
  json.unknown(object.unknown, known);
  json.close();
}

/// A generous guess. Pages that are never written cost nothing, whereas growing holds two copies.
std::size_t likely_text_size(const Level& level) {
  std::size_t size = 256 * (level.rooms.size() + level.hallways.size() + level.objects.size() + 1);
  for (const std::string& row : level.tiles) size += row.size() + 8;
  return size;
}

}  // namespace

LevelWriter::LevelWriter(const Level& level, std::string& out) : json_(out, JsonWriter::Layout::file) {
  json_.text("format", level_format);
  json_.number("version", level_version);
  json_.optional_text("name", level.name);
  json_.number("width", level.width);
  json_.number("height", level.height);
  json_.unknown(level.unknown, level_fields);
  if (!level.rooms.empty()) json_.list("rooms", level.rooms, write_room);
  if (!level.hallways.empty()) json_.list("hallways", level.hallways, write_hallway);
  if (!level.tiles.empty()) json_.list("tiles", level.tiles, write_json_text);
  json_.begin_list("objects");
}

void LevelWriter::add(const Object& object) { write_object(json_.item(), object); }

void LevelWriter::close() {
  json_.end_list();
  json_.close();
}

std::string level_text(const Level& level) {
  std::string out;
  out.reserve(likely_text_size(level));
  LevelWriter writer(level, out);
  for (const Object& object : level.objects) writer.add(object);
  writer.close();
  return out;
}

}  // namespace waydown
