#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/shared_list.hpp"
#include "core/level/geometry.hpp"
#include "core/level/type_ref.hpp"

// The level as a plain value. docs/format.md gives the meaning of each field. An empty string is "left out".
namespace waydown {

/// A field that this release does not know, kept so that a save loses nothing.
struct UnknownField {
  std::string name;
  std::string json;

  bool operator==(const UnknownField&) const = default;
};
using UnknownFields = std::vector<UnknownField>;

struct Room {
  std::string id;
  Rect area;
  UnknownFields unknown;

  bool operator==(const Room&) const = default;
};

enum class Bend : std::uint8_t { horizontal, vertical };
inline constexpr std::array<std::string_view, 2> bend_names = {"horizontal", "vertical"};
constexpr std::string_view name_of(Bend bend) { return bend_names[static_cast<std::size_t>(bend)]; }

struct Hallway {
  std::string id;
  std::string from;
  std::string to;
  Bend bend = Bend::horizontal;
  std::vector<Tile> via;
  UnknownFields unknown;

  bool operator==(const Hallway&) const = default;
};

/// One `on` entry.
struct Reaction {
  std::string topic;
  std::string action;  ///< its `do`. One that the type lacks is a validation error, so the level still opens
  bool once = false;
  std::string say;
  UnknownFields unknown;

  bool operator==(const Reaction&) const = default;
};

struct FieldDefinition;

/// A dungeon object: what all types share, and the fields of its own type by name.
struct Object {
  std::string id;
  TypeRef type;
  std::optional<Rect> place;  ///< x, y, w, h; none for a ring, or an object that topics alone drive
  std::string ring;
  bool hidden = false;
  std::string publishes;
  std::vector<Reaction> on;
  std::string taught_by;
  std::string mechanic;
  bool required = false;
  std::string after;
  bool obtainable = false;
  std::string name;
  std::string sprite;
  std::string props;  ///< JSON text
  /// Those that differ from their defaults, sorted by name. Use the functions below.
  std::vector<std::pair<std::string, FieldValue>> fields;
  UnknownFields unknown;

  bool operator==(const Object&) const = default;

  // A field that the type lacks reads as 0 or empty. A choice, direction, route, item, topic or id is text.
  const FieldValue& value(const FieldDefinition& field) const;
  int number(std::string_view field) const;
  bool flag(std::string_view field) const { return number(field) != 0; }
  const std::string& text(std::string_view field) const;
  const std::vector<std::string>& lines(std::string_view field) const;

  /// False, with no change, if the type has no such field for a value of this sort.
  bool set(std::string_view field, FieldValue value);
  [[nodiscard]] Object with(std::string_view field, FieldValue value) const;
  /// Changes the type, and keeps the fields that both have.
  void retype(TypeRef other);
};

struct MapArt;

inline constexpr int default_health = 3;

struct Level {
  std::string name;
  int width = 0;
  int height = 0;
  int health = default_health;
  bool may_get_stuck = false;
  TypeSet types;
  SharedList<Room> rooms;
  SharedList<Hallway> hallways;
  SharedList<std::string> tiles;  ///< rows from the top: '.' makes floor, '#' wall, ' ' changes nothing
  SharedList<Object> objects;
  UnknownFields unknown;
  std::string art;                        ///< JSON text: the user's sprite sheet. It has no effect on play
  std::shared_ptr<const MapArt> map_art;  ///< the pictures of a map that is opened in place; never saved

  bool operator==(const Level&) const = default;
  Rect bounds() const { return {0, 0, width, height}; }
};

}  // namespace waydown
