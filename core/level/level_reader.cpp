#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/level/fields.hpp"
#include "core/level/json_source.hpp"
#include "core/level/layout.hpp"
#include "core/level/level_file.hpp"
#include "core/level/level_stream.hpp"
#include "core/level/limits.hpp"
#include "core/level/types/type.hpp"
#include "core/level/types/type_file.hpp"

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

class LevelReader {
 public:
  LevelReader(const JsonSource& source, const TypeSet& inherited, std::vector<Error>& warnings)
      : file_(source.file()), types_{.own = inherited.own, .files = inherited.files}, warnings_(warnings) {}

  int version() const { return version_; }

  /// Comes first. The error is a types file's.
  Result<> head(JsonValue root) {
    root.check_format(level_format, level_version);
    version_ = root.at("version").integer();
    if (const auto sources = root.find("types"); sources && version_ >= 2) {
      if (Result<> read = read_type_sources(*sources, file_, types_); !read) return read;
    }
    for (const TypeRef& type : types_.all()) {
      if (type->since > version_) continue;
      usable_.push_back(type);
      type_names_.emplace_back(type->name);
    }
    return {};
  }

  /// All but the objects.
  Level level(JsonValue root) {
    Level level{.width = read_side(root.at("width")), .height = read_side(root.at("height"))};
    if (const auto name = root.find("name")) level.name = name->string();
    if (const auto health = root.find("health"); health && version_ >= 2) level.health = health->integer();
    if (const auto may = root.find("may_get_stuck"); may && version_ >= 2)
      level.may_get_stuck = may->boolean();
    if (const auto art = root.find("art")) level.art = art->json();
    level.types = types_;
    level.unknown = unknown(root, level_fields(version_), level_fields());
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

  /// `newest` are the names that the newest version knows here.
  UnknownFields unknown(JsonValue value, FieldNames known, FieldNames newest = {}) {
    const std::size_t first_warning = warnings_.size();
    UnknownFields fields = value.unknown_fields(known, warnings_);
    count_entries(value, fields.size());
    auto warning = warnings_.begin() + static_cast<std::ptrdiff_t>(first_warning);
    for (auto field = fields.begin(); field != fields.end() && warning != warnings_.end(); ++field) {
      if (is_users_field(field->name)) continue;
      if (std::ranges::count(newest, field->name) > 0) warning->cause = dormant_field_message(field->name);
      ++warning;
    }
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

  Reaction reaction(JsonValue value, const Type& type) {
    Reaction reaction{.topic = value.at("topic").string(), .unknown = unknown(value, reaction_fields)};
    if (const auto once = value.find("once")) reaction.once = once->boolean();
    if (const auto say = value.find("say")) reaction.say = say->string();
    if (const auto action = value.find("do")) {
      reaction.action = lower_case(trim(action->string()));
      // What is not an action stays as it was typed, for validation to quote.
      if (!reaction.action.empty() && type.action_index(reaction.action) < 0)
        reaction.action = action->string();
    }
    return reaction;
  }

  const TypeRef& type_of(JsonValue value) const {
    const std::string name = lower_case(trim(value.string()));
    const auto found = std::ranges::find(type_names_, name);
    if (found != type_names_.end()) return usable_[found - type_names_.begin()];
    if (types_.find(name) != nullptr) {
      value.refuse(
          fmt::format(R"(the type '{}' is not in version {}; set "version": 2 to use it)", name, version_));
    }
    if (version_ >= 2 && types_.own.empty() && nearest_name(name, type_names_).empty()) {
      value.refuse(fmt::format(
          R"(no type is called '{}'. If it is one of your own, name its file in "types", or open )"
          "the campaign that does",
          printable(name)));
    }
    return usable_[value.choice(type_names_)];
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
    Object object{.id = at("id").string(), .type = type_of(at("type"))};
    if (find("x") != fields_.end() || find("y") != fields_.end()) {
      object.place = Rect{read_coordinate(at("x")), read_coordinate(at("y"))};
    }
    const FieldNames known = object_fields(object, version_);
    bool all_known = true;
    for (const auto& [name, field] : fields_) {
      if (std::ranges::find(known, name) == known.end()) {
        all_known = false;
      } else {
        set(object, name, field);
      }
    }
    if (!all_known) object.unknown = unknown(value, known, object_fields(object));
    return object;
  }

  void set(Object& object, std::string_view name, JsonValue value) {
    static constexpr std::pair<std::string_view, std::string Object::*> texts[] = {
        {"publishes", &Object::publishes}, {"ring", &Object::ring},           {"name", &Object::name},
        {"sprite", &Object::sprite},       {"taught_by", &Object::taught_by}, {"mechanic", &Object::mechanic},
        {"after", &Object::after}};
    static constexpr std::pair<std::string_view, bool Object::*> flags[] = {
        {"hidden", &Object::hidden}, {"required", &Object::required}, {"obtainable", &Object::obtainable}};
    if (const FieldDefinition* field = object.type->field(name)) {
      if (field->kind != FieldKind::lines) {
        object.set(name, read_field_value(*field, value));
        return;
      }
      std::vector<std::string> lines;
      entries(value, lines, [](JsonValue line) { return line.string(); });
      object.set(name, std::move(lines));
      return;
    }
    for (const auto& [field, member] : texts) {
      if (name == field) object.*member = value.string();
    }
    for (const auto& [field, member] : flags) {
      if (name == field) object.*member = value.boolean();
    }
    if (name == "w") object.place->w = read_coordinate(value);
    if (name == "h") object.place->h = read_coordinate(value);
    if (name == "props") object.props = value.json();
    if (name == "on")
      entries(value, object.on, [&](JsonValue entry) { return reaction(entry, *object.type); });
  }

  const std::string& file_;
  int version_ = level_version;
  TypeSet types_;
  std::vector<TypeRef> usable_;  ///< in this version
  std::vector<std::string_view> type_names_;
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

Result<LevelFile> read_level(const JsonSource& source, const TypeSet& inherited) {
  LevelFile file{.had_comments = source.had_comments()};
  Result<> head;
  const Result<> read = source.read([&](JsonValue root) {
    LevelReader reader(source, inherited, file.warnings);
    head = reader.head(root);
    if (!head) return;
    file.level = reader.level(root);
    reader.objects(root, [&](Object&& object) { file.level.objects.push_back(std::move(object)); });
  });
  if (!read || !head) return fail(read ? head.error() : read.error());
  return file;
}

Result<std::string> reformat_level(const JsonSource& source, std::vector<Error>& warnings,
                                   const TypeSet& inherited) {
  std::string text;
  text.reserve(source.size() + source.size() / 4);  // growing would hold two copies
  Result<> head;
  const Result<> read = source.read([&](JsonValue root) {
    LevelReader reader(source, inherited, warnings);
    head = reader.head(root);
    if (!head) return;
    const Level level = reader.level(root);
    int lowest = lowest_version(level);
    LevelWriter writer(level, reader.version(), text);
    reader.objects(root, [&](const Object& object) {
      lowest = std::max(lowest, lowest_version(object));
      writer.add(object);
    });
    writer.close();
    relabel_version(text, lowest);  // which is known only now
  });
  if (!read || !head) return fail(read ? head.error() : read.error());
  return text;
}

Result<LevelFile> parse_level(std::string bytes, std::string file, const TypeSet& inherited) {
  return JsonSource::parse(std::move(bytes), std::move(file)).and_then([&](const JsonSource& source) {
    return read_level(source, inherited);
  });
}

Result<LevelFile> load_level(const Path& file, const TypeSet& inherited) {
  return JsonSource::load(file).and_then(
      [&](const JsonSource& source) { return read_level(source, inherited); });
}

Result<Level> with_fresh_types(const Level& level, const Path& file, const TypeSet& inherited) {
  Result<LevelFile> read = parse_level(level_text(level), to_utf8(file), inherited);
  if (!read) return fail(read.error());
  read->level.map_art = level.map_art;
  return std::move(read->level);
}

}  // namespace waydown
