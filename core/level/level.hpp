#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/shared_list.hpp"
#include "core/level/geometry.hpp"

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

struct Hallway {
  std::string id;
  std::string from;
  std::string to;
  Bend bend = Bend::horizontal;
  std::vector<Tile> via;
  UnknownFields unknown;

  bool operator==(const Hallway&) const = default;
};

enum class ObjectType : std::uint8_t {
  start,
  announcer,
  trigger,
  button,
  key,
  treasure,
  door,
  chest,
  counter,
  monster,
  waydown,
  decor,
};

/// The `do` of an `on` entry.
enum class Verb : std::uint8_t { none, show, hide, trigger, open, close, toggle, decrement, reset };
enum class ButtonMode : std::uint8_t { once, repeat, toggle };
enum class Strategy : std::uint8_t { still, patrol, chase };

/// One `on` entry.
struct Reaction {
  std::string topic;
  Verb verb = Verb::none;
  bool once = false;
  std::string say;
  UnknownFields unknown;

  bool operator==(const Reaction&) const = default;
};

/// Any dungeon object. The fields that its type lacks keep their defaults.
struct Object {
  std::string id;
  ObjectType type = ObjectType::decor;
  std::optional<Rect> place;  ///< x, y, w, h; none for a ring, or an object that topics alone drive
  std::string ring;
  bool hidden = false;
  std::string publishes;
  std::vector<Reaction> on;
  std::string taught_by;
  std::string name;
  std::string sprite;
  std::string props;  ///< JSON text

  std::vector<std::string> messages;    ///< announcer
  bool once = true;                     ///< announcer, trigger, counter
  bool history = true;                  ///< announcer
  ButtonMode mode = ButtonMode::once;   ///< button
  std::string publishes_up;             ///< button
  std::string color = "gold";           ///< key
  bool kept = false;                    ///< key
  bool open = false;                    ///< door
  std::string key;                      ///< door, chest, waydown
  std::string gives;                    ///< chest
  int count = 1;                        ///< counter
  Strategy strategy = Strategy::still;  ///< monster
  std::string route;                    ///< monster
  int sight = 5;                        ///< monster
  UnknownFields unknown;

  bool operator==(const Object&) const = default;
};

struct Level {
  std::string name;
  int width = 0;
  int height = 0;
  SharedList<Room> rooms;
  SharedList<Hallway> hallways;
  SharedList<std::string> tiles;  ///< rows from the top: '.' makes floor, '#' wall, ' ' changes nothing
  SharedList<Object> objects;
  UnknownFields unknown;

  bool operator==(const Level&) const = default;
  Rect bounds() const { return {0, 0, width, height}; }
};

}  // namespace waydown
