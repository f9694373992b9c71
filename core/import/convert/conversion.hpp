#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "core/import/convert/guesser.hpp"
#include "core/import/reading.hpp"

// The steps that turn one SourceLevel into a Level. They stop by throwing an Error, which convert() returns.
namespace waydown::import {

/// An object in the making.
struct Draft {
  const SourceEntity* entity = nullptr;
  Object object;
  bool exported = false;  ///< Waydown wrote it, so nothing about it is guessed
  /// Its fields that are about other objects, each with its meaning.
  std::vector<std::pair<const SourceField*, std::string_view>> links;
  bool locked = false;  ///< by a flag, which names no key
  std::optional<bool> open;
  bool targeted = false;
};

struct Conversion {
  const SourceLevel& source;
  Guesser& guesser;
  Notes& notes;
  Allowance& tiles;  ///< of the levels that are made
  Allowance& work;   ///< tiles painted, and places searched

  Level level;
  Point tile_size;
  std::vector<std::string> floor;  ///< a row of '.' and '#' for each of the level's
  std::vector<SourceEntity> tile_entities;
  std::vector<Draft> drafts;
  std::unordered_set<std::string> ids;
  std::unordered_map<std::string, int> id_numbers;

  /// The tile under a point, which may be outside the level.
  Tile tile_at(Point point) const;
  /// The tiles that a box mostly covers; at least one.
  Rect tiles_of(Box box) const;
  bool is_floor(Tile tile) const { return level.bounds().contains(tile) && floor[tile.y][tile.x] == '.'; }
  /// Sets the part of `area` that is in the level, and says whether there was any.
  bool paint(Rect area, char tile);
  /// `stem`, with a number if that is taken.
  std::string new_id(const std::string& stem);
};

/// Sizes the level and fills `floor` from the grids. Tiles that stand for objects go to `tile_entities`.
void convert_grids(Conversion& conversion);
void convert_entity(Conversion& conversion, const SourceEntity& entity);
/// Turns references into topics and locks.
void wire_drafts(Conversion& conversion);
/// Moves what the player must step on out of the walls.
void move_out_of_walls(Conversion& conversion);

/// Makes the object fire a topic, and returns that.
const std::string& own_topic(Object& object);
/// Letters and digits in lower case, with single dashes between; safe as an id or in a file's name.
std::string slug_of(std::string_view name, std::string_view otherwise);
/// The key colour that a name such as "RedKey" stands for.
std::string color_from_name(std::string_view name);

}  // namespace waydown::import
