#pragma once

#include <span>
#include <string>
#include <vector>

#include "editor/model/edit/edit.hpp"
#include "editor/model/edit/level_index.hpp"

// Moving and resizing. Whatever stands on a hallway stays on it when its path changes.
// The results may pass the level's edge: see grow_to_fit().
namespace waydown::editor {

/// The parts that these ids name, in file order.
std::vector<Part> parts_named(const LevelIndex& index, std::span<const std::string> ids);
/// These parts and what belongs to their rooms: contents (of alcoves too), rings, and the hallways that join
/// two of the rooms, with what stands on those. An object that may be another room's is left out.
std::vector<Part> with_contents(const LevelIndex& index, std::span<const Part> parts);
/// The objects that stand on a hallway, outside any room.
std::vector<Part> objects_on_hallway(const LevelIndex& index, std::size_t hallway);

/// Rooms take their contents and their paint along. So does the area `paint`.
Edit move_parts(const LevelIndex& index, std::span<const Part> parts, Tile by,
                std::optional<Rect> paint = std::nullopt);
/// Gives a room or an object another rectangle. A room's contents stay inside it.
Level resize_part(const LevelIndex& index, Part part, Rect area);
/// Replaces a hallway with one that has other ends, bend or waypoints.
Level reroute_hallway(const LevelIndex& index, std::size_t hallway, const Hallway& route);

/// Where in `via` a new waypoint belongs, to pull the hallway from this tile of it.
std::size_t waypoint_slot(const LevelIndex& index, std::size_t hallway, Tile tile);

}  // namespace waydown::editor
