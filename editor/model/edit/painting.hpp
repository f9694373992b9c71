#pragma once

#include <span>
#include <vector>

#include "editor/model/edit/edit.hpp"
#include "editor/model/edit/level_index.hpp"

// The level's `tiles`: floor and wall painted over rooms and hallways.
namespace waydown::editor {

enum class Paint : char { floor = '.', wall = '#', none = ' ' };

/// Sets one character of `tiles`. Call trim_paint() when done.
void set_paint(Level& level, Tile tile, char paint);
/// The same, but it keeps paint that is past the edge for when the level has grown.
void lay_paint(Edit& edit, Tile tile, char paint);
/// Drops the blank rows at the end of `tiles`.
void trim_paint(Level& level);

/// Paints the part of `area` that is inside the level. Paint that would change nothing is left out of the
/// file, so that it does not stay behind when a room moves. `index` gives the rooms and hallways.
void paint_area(Level& level, const LevelIndex& index, Rect area, Paint paint);
/// Paints the floor, or the wall, that is joined to `from`.
Level flood_fill(const LevelIndex& index, Tile from, Paint paint);

/// A line with no diagonal steps, so that it can be walked.
std::vector<Tile> line_between(Tile from, Tile to);

}  // namespace waydown::editor
