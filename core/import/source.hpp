#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/base/files.hpp"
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
};
using SourceFields = std::vector<SourceField>;

struct SourceEntity {
  std::string reference;
  std::string name;
  std::string kind;  ///< its class
  std::string layer;
  Box box;
  Point anchor;  ///< where it stands, for a type that takes one tile
  bool visible = true;
  SourceFields fields;
  SourceFields looks;  ///< its tile, rotation and shape
};

/// A tile of a tileset, or a value of an integer grid.
struct TileKind {
  std::string id;    ///< such as "dungeon:12"
  std::string name;  ///< its class; may be empty
  bool solid = false;
};

/// A rectangle of cells. Each is an index into SourceLevel::tile_kinds, and 0 is empty.
struct Patch {
  Rect area;
  std::vector<std::uint16_t> cells;
};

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
};

struct SourceLevel {
  std::string name;
  Box bounds;
  Point tile;
  std::vector<TileKind> tile_kinds = {{}};
  std::vector<SourceGrid> grids;
  std::vector<SourceEntity> entities;
  SourceFields fields;
};

/// One line of the report.
struct Note {
  std::string level;  ///< empty for the import as a whole
  std::string text;
  std::vector<std::string> subjects;  ///< the objects, layers or files that it is about
  std::optional<Severity> severity;   ///< for what the designer has yet to mend
};

struct Source {
  Path file;
  std::vector<SourceLevel> levels;
  std::vector<Note> notes;
};

using FileReader = std::function<Result<std::string>(const Path&)>;

/// Reads a Tiled map or an LDtk project, told apart by content, and the files that it names. Images are not
/// read.
Result<Source> read_source(const Path& file);
Result<Source> read_source(const Path& file, const FileReader& reader);

}  // namespace waydown::import
