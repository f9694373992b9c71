#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/level/fields.hpp"
#include "core/level/json_source.hpp"
#include "core/level/layout.hpp"
#include "core/level/level_file.hpp"
#include "core/level/level_stream.hpp"
#include "core/level/limits.hpp"
#include "core/level/vocabulary.hpp"

namespace waydown {
namespace {

int read_coordinate(JsonValue value) {
  return value.integer(-limits::max_coordinate, limits::max_coordinate);
}

int read_side(JsonValue value) {
  if (value.number() > limits::max_side) {
    value.refuse(fmt::format("a side is longer than the limit of {} tiles", limits::max_side), "limit");
  }
  return value.integer(1, limits::max_side);
}

Tile read_via(JsonValue pair) {
  std::array<int, 2> xy{};
  std::size_t count = 0;
  for (const JsonValue item : pair.items()) xy[count++ % 2] = read_coordinate(item);
  if (count != 2) pair.refuse("expected [x, y]");
  return {xy[0], xy[1]};
}

std::string read_route(JsonValue value) {
  std::string route;
  for (const char c : value.string()) {
    if (c == ' ' || c == ',' || c == '\t' || c == '\r' || c == '\n') continue;
    route += c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  }
  return route;
}

class LevelReader {
 public:
  explicit LevelReader(std::vector<Error>& warnings) : warnings_(warnings) {}

  /// All but the objects.
  Level level(JsonValue root) {
    root.check_format(level_format, level_version);
    Level level{.width = read_side(root.at("width")), .height = read_side(root.at("height"))};
    if (const auto name = root.find("name")) level.name = name->string();
    level.unknown = unknown(root, level_fields);
    list(root, "rooms", limits::max_rooms, [&](JsonValue item) { level.rooms.push_back(room(item)); });
    list(root, "hallways", limits::max_hallways,
         [&](JsonValue item) { level.hallways.push_back(hallway(item)); });
    list(root, "tiles", limits::max_side,
         [&](JsonValue row) { level.tiles.push_back(row.is_null() ? "" : row.string()); });
    if (const auto excess = floor_excess(level)) {
      root.at(excess->json_path).refuse(excess->cause, excess->kind);
    }
    return level;
  }

  template <class Take>
  void objects(JsonValue root, Take take) {
    list(root, "objects", limits::max_objects, [&](JsonValue item) { take(object(item)); });
  }

 private:
  template <class Read>
  static void list(JsonValue root, std::string_view name, std::size_t most, Read read) {
    const auto items = root.find(name);
    if (!items) return;
    // Finding them all first refuses a huge list before it has taken much memory.
    std::vector<JsonValue> all;
    for (const JsonValue item : items->items()) {
      if (all.size() == most) items->refuse("more entries than the limit of " + with_commas(most), "limit");
      all.push_back(item);
    }
    for (const JsonValue item : all) read(item);
  }

  void count_entries(JsonValue where, std::size_t count) {
    entries_ += count;
    if (entries_ <= limits::max_entries) return;
    where.refuse(
        fmt::format("the level has more than the limit of {} subscriptions, messages, via points and "
                    "unknown fields",
                    with_commas(limits::max_entries)),
        "limit");
  }

  /// A lone value counts as a list of one.
  template <class Item, class Read>
  void entries(JsonValue value, std::vector<Item>& into, Read read) {
    if (!value.is_array()) return into.push_back(read(value));
    std::size_t count = 0;
    for ([[maybe_unused]] const JsonValue item : value.items()) ++count;
    count_entries(value, count);
    into.reserve(count);
    for (const JsonValue item : value.items()) into.push_back(read(item));
  }

  UnknownFields unknown(JsonValue value, FieldNames known) {
    UnknownFields fields = value.unknown_fields(known, warnings_);
    count_entries(value, fields.size());
    return fields;
  }

  Room room(JsonValue value) {
    const auto number = [&](std::string_view name) { return read_coordinate(value.at(name)); };
    return {value.at("id").string(),
            {number("x"), number("y"), number("w"), number("h")},
            unknown(value, room_fields)};
  }

  Hallway hallway(JsonValue value) {
    Hallway hallway{value.at("id").string(), value.at("from").string(), value.at("to").string()};
    if (const auto bend = value.find("bend")) hallway.bend = static_cast<Bend>(bend->choice(bend_names));
    if (const auto via = value.find("via")) entries(*via, hallway.via, read_via);
    hallway.unknown = unknown(value, hallway_fields);
    return hallway;
  }

  Reaction reaction(JsonValue value) {
    Reaction reaction{.topic = value.at("topic").string(), .unknown = unknown(value, reaction_fields)};
    if (const auto once = value.find("once")) reaction.once = once->boolean();
    if (const auto say = value.find("say")) reaction.say = say->string();
    if (const auto verb = value.find("do")) {
      const auto found = std::ranges::find(verb_names, lower_case(trim(verb->string())));
      if (found != verb_names.end()) {
        reaction.verb = static_cast<Verb>(found - verb_names.begin());
      } else {
        reaction.unknown.insert(reaction.unknown.begin(), {"do", json_string(verb->string())});
      }
    }
    return reaction;
  }

  Object object(JsonValue value) {
    fields_.clear();
    for (JsonField field : value.fields()) {
      if (!field.value.is_null()) fields_.push_back(std::move(field));
    }
    const auto find = [&](std::string_view name) {
      return std::ranges::find(fields_, name, &JsonField::name);
    };
    const auto at = [&](std::string_view name) {
      const auto found = find(name);
      return found != fields_.end() ? found->value : value.at(name);
    };
    Object object{.id = at("id").string(), .type = static_cast<ObjectType>(at("type").choice(type_names))};
    if (find("x") != fields_.end() || find("y") != fields_.end()) {
      object.place = Rect{read_coordinate(at("x")), read_coordinate(at("y"))};
    }
    const FieldNames known = object_fields(object);
    bool all_known = true;
    for (const auto& [name, field] : fields_) {
      if (std::ranges::find(known, name) == known.end()) {
        all_known = false;
      } else {
        set(object, name, field);
      }
    }
    if (!all_known) object.unknown = unknown(value, known);
    return object;
  }

  void set(Object& object, std::string_view name, JsonValue value) {
    static constexpr std::pair<std::string_view, std::string Object::*> texts[] = {
        {"publishes", &Object::publishes},
        {"color", &Object::color},
        {"key", &Object::key},
        {"ring", &Object::ring},
        {"name", &Object::name},
        {"sprite", &Object::sprite},
        {"taught_by", &Object::taught_by},
        {"publishes_up", &Object::publishes_up},
        {"gives", &Object::gives}};
    static constexpr std::pair<std::string_view, bool Object::*> flags[] = {{"hidden", &Object::hidden},
                                                                            {"once", &Object::once},
                                                                            {"history", &Object::history},
                                                                            {"kept", &Object::kept},
                                                                            {"open", &Object::open}};
    for (const auto& [field, member] : texts) {
      if (name == field) object.*member = value.string();
    }
    for (const auto& [field, member] : flags) {
      if (name == field) object.*member = value.boolean();
    }
    if (name == "w") object.place->w = read_coordinate(value);
    if (name == "h") object.place->h = read_coordinate(value);
    if (name == "count") object.count = value.integer();
    if (name == "sight") object.sight = value.integer();
    if (name == "mode") object.mode = static_cast<ButtonMode>(value.choice(mode_names));
    if (name == "strategy") object.strategy = static_cast<Strategy>(value.choice(strategy_names));
    if (name == "route") object.route = read_route(value);
    if (name == "props") object.props = value.json();
    if (name == "messages") entries(value, object.messages, [](JsonValue line) { return line.string(); });
    if (name == "on") entries(value, object.on, [&](JsonValue entry) { return reaction(entry); });
  }

  std::vector<Error>& warnings_;
  std::size_t entries_ = 0;
  std::vector<JsonField> fields_;  ///< of the object that is being read
};

}  // namespace

std::optional<Error> floor_excess(const Level& level) {
  const auto size_of = [](Rect area) {
    return static_cast<std::size_t>(area.w) * static_cast<std::size_t>(area.h);
  };
  const auto excess = [](const char* list, std::size_t most) {
    return Error{
        .kind = "limit",
        .cause = fmt::format("the {} add up to more than the limit of {} tiles", list, with_commas(most)),
        .json_path = list};
  };
  std::size_t tiles = 0;
  for (const Room& room : level.rooms) tiles += size_of(intersection(room.area, level.bounds()));
  if (tiles > limits::max_room_tiles) return excess("rooms", limits::max_room_tiles);
  tiles = 0;
  const RoomIndex rooms(level);
  for (const Hallway& hallway : level.hallways) {
    const std::vector<Tile> corners = hallway_corners(hallway, rooms);
    for (std::size_t i = 1; i < corners.size(); ++i) tiles += size_of(span_of(corners[i - 1], corners[i]));
  }
  if (tiles > limits::max_hallway_tiles) return excess("hallways", limits::max_hallway_tiles);
  return std::nullopt;
}

Result<LevelFile> read_level(const JsonSource& source) {
  LevelFile file{.had_comments = source.had_comments()};
  const Result<> read = source.read([&](JsonValue root) {
    LevelReader reader(file.warnings);
    file.level = reader.level(root);
    reader.objects(root, [&](Object&& object) { file.level.objects.push_back(std::move(object)); });
  });
  if (!read) return fail(read.error());
  return file;
}

Result<std::string> reformat_level(const JsonSource& source, std::vector<Error>& warnings) {
  std::string text;
  text.reserve(source.size() + source.size() / 4);  // growing would hold two copies
  const Result<> read = source.read([&](JsonValue root) {
    LevelReader reader(warnings);
    LevelWriter writer(reader.level(root), text);
    reader.objects(root, [&](const Object& object) { writer.add(object); });
    writer.close();
  });
  if (!read) return fail(read.error());
  return text;
}

Result<LevelFile> parse_level(std::string bytes, std::string file) {
  return JsonSource::parse(std::move(bytes), std::move(file)).and_then(read_level);
}

Result<LevelFile> load_level(const Path& file) { return JsonSource::load(file).and_then(read_level); }

}  // namespace waydown
