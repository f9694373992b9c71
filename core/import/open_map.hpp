#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/import/dungeon.hpp"
#include "core/import/side/side_file.hpp"

// A map that is used where it is: read afresh each time, and never written.
namespace waydown::import {

struct OpenOptions {
  /// In place of the side file's. One that picks nothing is an error of kind "usage".
  std::optional<Place> start;
  std::optional<Place> goal;
  bool pictures = false;
  std::function<bool(std::size_t done, std::size_t maps)> go_on;  ///< as in ReadOptions
};

struct OpenMap {
  Path file;
  SideFile side;
  std::shared_ptr<const Source> source;
  std::vector<Dungeon> dungeons;  ///< never empty
  std::vector<Guess> guesses;
  std::vector<Path> inputs;  ///< a change to any of these may change the rest
};

bool has_map_ending(const Path& file);
/// Whether it is another editor's map, world or project, by its ending or else by what it holds.
bool is_map_file(const Path& file);

/// The id of the topmost tile that the map shows at a tile of the level; empty if there is none.
std::string tile_kind_at(const OpenMap& map, const Dungeon& dungeon, Tile tile);

/// Reads the map with its side file. Any thread may call it.
Result<OpenMap> open_map(const Path& file, const OpenOptions& options = {});
/// The same, of what has been read already.
Result<OpenMap> open_map(std::shared_ptr<const Source> source, SideFile side,
                         const OpenOptions& options = {});

}  // namespace waydown::import
