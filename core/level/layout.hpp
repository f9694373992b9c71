#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/level/id_index.hpp"
#include "core/level/level.hpp"

// Where things are: the floor, hallways' paths and the tiles that objects cover.
namespace waydown {

/// A level's rooms by id. It points into the level, and is good for as long as that is unchanged.
class RoomIndex {
 public:
  explicit RoomIndex(const Level& level);
  const Room* find(std::string_view id) const;
  /// These do not visit the rooms, which on a large level is far quicker.
  std::optional<Rect> area_of(std::string_view id) const;
  std::span<const Rect> areas() const { return areas_; }

 private:
  IdIndex ids_;
  std::vector<const Room*> rooms_;
  std::vector<Rect> areas_;
};

/// The tiles that an object covers: its room for a ring. None when it has no place, or its room is missing.
std::optional<Rect> area_of(const Object& object, const RoomIndex& rooms);

/// The ends and turns of a hallway, from `from` to `to`. Empty when one of its rooms is missing.
std::vector<Tile> hallway_corners(const Hallway& hallway, const RoomIndex& rooms);
std::vector<Tile> hallway_corners(const Hallway& hallway, Rect from, Rect to);
/// Every tile from the first corner to the last, in the order of walking them.
std::vector<Tile> tiles_along(const std::vector<Tile>& corners);

/// Which tiles are floor: rooms and hallways, then changed by `tiles`.
class Floor {
 public:
  Floor() = default;
  explicit Floor(const Level& level) : Floor(level, level.bounds()) {}
  /// Only the part inside `window`, for redrawing what an edit touched.
  Floor(const Level& level, Rect window);

  /// False for a wall, and for all that is outside the level or the window.
  bool is_floor(Tile tile) const { return window_.contains(tile) && cells_[index(tile)]; }

 private:
  std::size_t index(Tile tile) const {
    return static_cast<std::size_t>(tile.y - window_.y) * static_cast<std::size_t>(window_.w) +
           static_cast<std::size_t>(tile.x - window_.x);
  }
  void fill(Rect area);

  Rect window_{0, 0, 0, 0};
  std::vector<bool> cells_;
};

/// The smallest rectangle that holds both tiles.
Rect span_of(Tile a, Tile b);
/// What two rectangles share; its width or height is 0 when that is nothing.
Rect intersection(Rect a, Rect b);

}  // namespace waydown
