#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/files.hpp"
#include "core/level/map_art.hpp"
#include "core/level/problem.hpp"

// What another editor's file holds, in one shape for every format and before any guess. Lengths are in
// pixels.
namespace waydown::import {

struct Point {
  double x = 0;
  double y = 0;
};

struct Box {
  double x = 0;
  double y = 0;
  double w = 0;
  double h = 0;

  Point centre() const { return {x + w / 2, y + h / 2}; }
};

/// A custom field. An array gives as many texts, references or points as it has items.
struct SourceField {
  std::string name;
  std::string json;
  std::vector<std::string> texts;
  std::vector<std::string> references;  ///< each is a SourceEntity::reference
  std::vector<Point> points;
  std::vector<SourceField> members;  ///< of a class, or of the classes in a list
};
using SourceFields = std::vector<SourceField>;

struct SourceEntity {
  std::string reference;
  std::string name;
  std::string kind;  ///< its class
  std::string layer;
  std::string group;        ///< the name of the group that holds its layer
  std::string layer_words;  ///< its layer's class and flags, and the groups around it
  Box box;
  Point anchor;  ///< where it stands, for a type that takes one tile
  /// The corners of any shape but an upright rectangle.
  std::vector<Point> outline;
  bool is_line = false;  ///< the outline has no inside
  /// What it blocks, if its tile or a property says that it is solid.
  std::vector<Box> solid_parts;
  bool visible = true;  ///< in its editor, which says nothing of the game
  std::string tile;     ///< a TileKind::id
  std::vector<std::string> tags;
  SourceFields fields;
  SourceFields looks;  ///< its tile, rotation and shape
};

/// A tile of a tileset, or a value of an integer grid.
struct TileKind {
  std::string id;    ///< such as "dungeon:12"
  std::string name;  ///< its class; may be empty
  bool solid = false;
  bool passable = false;          ///< a property says so outright
  bool partly_solid = false;      ///< its collision shapes leave its middle free
  std::vector<std::string> tags;  ///< LDtk's enum tags and value group, or Tiled's terrain
  SourceFields fields;
  std::string family;  ///< a second id, which all the tiles of an LDtk layer share
};

/// Its cells are indices into SourceLevel::tile_kinds.
using Patch = MapPicture::Patch;

struct SourceGrid {
  enum class Use {
    picture,  ///< tiles, which may mean anything
    logic,    ///< an integer grid
    derived,  ///< only the look of some other layer
  };

  std::string name;
  std::string group;  ///< its class and the groups around it, which may say more than its name
  Use use = Use::picture;
  Point cell;
  Point offset;
  std::vector<Patch> patches;
  std::optional<bool> solid;  ///< if a property of the layer says
};

/// Where a map lies among others.
struct WorldPlace {
  std::size_t world = 0;
  int depth = 0;  ///< maps at different depths share no edges
  Point at;       ///< of the map's own (0, 0)
};

struct SourceLevel {
  std::string name;
  Path file;
  Box bounds;
  Point tile;
  std::vector<TileKind> tile_kinds = {{}};
  std::vector<SourceGrid> grids;
  std::vector<SourceEntity> entities;
  SourceFields fields;
  std::optional<WorldPlace> place;            ///< none for a lone map, and in a linear layout
  std::shared_ptr<const MapPicture> picture;  ///< if it was asked for, and the map's cells are squares
};

/// One line of the report.
struct Note {
  std::string level;  ///< empty for the import as a whole
  std::string text;
  std::vector<std::string> subjects;  ///< the objects, layers or files that it is about
  std::optional<Severity> severity;   ///< for what the designer has yet to mend
  bool loses_meaning = false;         ///< what could not be read may change a verdict
};

struct Source {
  Path file;
  std::vector<SourceLevel> levels;
  std::vector<std::string> worlds;  ///< their names, by WorldPlace::world
  bool shared_references = false;   ///< a reference means the same object in every level
  bool top_layer_first = false;
  std::vector<Note> notes;
  std::vector<Path> inputs;  ///< each file and folder that was read or missed
};

using FileReader = std::function<Result<std::string>(const Path&)>;

struct ReadOptions {
  FileReader reader;            ///< in place of the disk
  std::vector<Path> listed;     ///< with a `reader`: the names in any folder that is searched
  std::vector<Path> more_maps;  ///< Tiled maps to read beside the file's own
  bool pictures = false;
  /// Called before each map. False ends the reading with an error of kind "cancelled".
  std::function<bool(std::size_t done, std::size_t maps)> go_on;
};

/// Reads a Tiled map or world, or an LDtk project, told apart by content, and the files that it names. Images
/// are not read.
Result<Source> read_source(const Path& file, const ReadOptions& options = {});

}  // namespace waydown::import
