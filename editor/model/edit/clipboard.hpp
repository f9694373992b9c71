#pragma once

#include <optional>
#include <span>

#include "editor/model/edit/edit.hpp"
#include "editor/model/edit/level_index.hpp"

// Copy and paste. What is copied is a level of its own, so it can travel as text.
namespace waydown::editor {

/// The parts, with all that belongs to their rooms, and the paint in `paint`, at the tiles where they are.
Level copy_parts(const LevelIndex& index, std::span<const Part> parts,
                 std::optional<Rect> paint = std::nullopt);

/// Adds `copied`, moved `by`. Links among the copies join the copies; links to other objects stay.
/// Ids and topics that are free in this level are kept. A ring that comes without its room takes the room at
/// `pointed`, if there is one.
Edit paste(const LevelIndex& index, const Level& copied, Tile by, std::optional<Tile> pointed = std::nullopt);

/// The move that centres `copied` on a tile.
Tile offset_to_centre(const Level& copied, Tile on);
/// A short move that puts `copied` clear of the level's rooms, or next to itself if it has none.
Tile offset_to_free_space(const LevelIndex& index, const Level& copied);

}  // namespace waydown::editor
