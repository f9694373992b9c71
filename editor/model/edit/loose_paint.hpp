#pragma once

#include <optional>
#include <span>
#include <vector>

#include "editor/model/document.hpp"
#include "editor/model/edit/level_index.hpp"

// Paint that is moved, copied or removed: with a room, or because a selection box was drawn round it.
namespace waydown::editor {

/// Painted floor that opens off this room and off nothing else, such as an alcove.
std::vector<Tile> annex_of(const LevelIndex& index, Rect room);
/// The painted tiles in and off the rooms among `parts`, and those in `area`.
std::vector<Tile> paint_with(const LevelIndex& index, std::span<const Part> parts, std::optional<Rect> area);

/// The box around the paint in `area` that lies in no room; none when there is no such paint.
std::optional<Rect> loose_paint_in(const LevelIndex& index, Rect area);

/// Tiles have no ids, so a selection holds its painted area as a last entry of a form of its own.
/// That way undo restores it with the rest.
std::optional<Rect> selected_paint(const Selection& selection);
Selection with_paint(Selection selection, std::optional<Rect> area);

}  // namespace waydown::editor
