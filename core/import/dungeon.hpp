#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/import/side/side_edit.hpp"
#include "core/import/source.hpp"
#include "core/level/level.hpp"

namespace waydown::import {

/// One way to settle an assumption.
struct Answer {
  std::string label;
  SideEdits edits;
};

/// Something that was guessed or not understood, and that could change the verdict.
struct Assumption {
  std::string kind;  ///< such as "no-walls"
  std::string id;    ///< the kind and what it is about, which stays the same as the map changes
  std::string text;  ///< follows "assuming"
  std::vector<std::string> objects;
  std::optional<Tile> at;       ///< the first place that it is about
  std::string layer;            ///< of that place
  std::vector<Answer> answers;  ///< the first says that it is right
};

struct PlacedMap {
  std::string name;
  Path file;
  Rect area;               ///< in the level
  Point first;             ///< the map's pixel at the corner of `area`
  std::size_t source = 0;  ///< in Source::levels
};

/// Where an object of the level comes from.
struct Origin {
  std::string selector;   ///< that picks just it; empty for a part that Waydown made
  std::string reference;  ///< its id in the map
  std::string layer;
  Tile at;                      ///< in the level, before any move
  bool added = false;           ///< by the side file
  std::vector<Reaction> ruled;  ///< the entries of its `on` that the side file spells out
};

/// A place as the map's own editor shows it.
struct MapSpot {
  const PlacedMap* map = nullptr;
  Tile tile;
  Point pixel;
};

/// The level that one map makes, or a world of them.
struct Dungeon {
  Level level;
  bool has_goal = false;
  Point tile_size;
  std::vector<PlacedMap> maps;
  std::unordered_map<std::string, Origin> origins;  ///< by id
  std::vector<Assumption> assumptions;

  std::optional<MapSpot> spot_of(Tile tile) const;
  /// "cave/12,4", as a side file and --start take it. Empty outside the maps.
  std::string place_text(Tile tile) const;
  /// A message about the level, with each tile in it given as its own map has it.
  std::string in_map_terms(const std::string& message) const;
  /// "map cave, layer Things, tile 12,4"; empty where nothing is known.
  std::string whereabouts(const std::string& object, std::optional<Tile> at, std::string layer = {}) const;
};

/// Removes the warnings about objects that the team never placed, such as the second half of a wide warp.
void drop_warnings_about_parts(const Level& level, std::vector<Problem>& findings);

}  // namespace waydown::import
