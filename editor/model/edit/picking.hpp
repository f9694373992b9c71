#pragma once

#include <optional>
#include <span>
#include <vector>

#include "editor/art/painter.hpp"
#include "editor/model/edit/level_index.hpp"

// What the pointer is on.
namespace waydown::editor {

/// The mouse, in tiles.
struct Pointer {
  art::Point at;
  float reach = 0.2F;  ///< how near counts as on a handle
  bool shift = false;  ///< or Ctrl: adds to the selection

  Tile tile() const;
};

/// The objects on a tile, the topmost first. A ring is on its room's outermost tiles.
std::vector<Part> objects_at(const LevelIndex& index, Tile tile);
/// The topmost object, else the room, else the hallway.
std::optional<Part> pick(const LevelIndex& index, Tile tile);
/// The topmost object, else a ring of the room, wherever in it the tile is.
std::optional<Part> pick_object(const LevelIndex& index, Tile tile);
/// The objects that a box touches, and the rooms and hallways that it holds whole.
std::vector<Part> pick_in_box(const LevelIndex& index, Rect box);
std::vector<Part> rings_of(const LevelIndex& index, const Room& room);

/// A grip on the one selected part.
struct Handle {
  enum class Kind { resize, waypoint, wire };

  Kind kind = Kind::resize;
  art::Point at;
  Tile side;                 ///< resize: -1, 0 or 1 for the edge that it moves on each axis
  std::size_t waypoint = 0;  ///< which of `via`
};

std::vector<Handle> handles_of(const LevelIndex& index, Part part, float reach);
/// A room's whole edge is a grip too.
std::optional<Handle> handle_at(const LevelIndex& index, Part part, const Pointer& pointer);

}  // namespace waydown::editor
