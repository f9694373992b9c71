#pragma once

#include <optional>

#include "editor/model/edit/edit.hpp"
#include "editor/model/edit/level_index.hpp"

// The level's size.
namespace waydown::editor {

/// Makes `frame`, given in the level's present tiles, the whole level. Paint outside it is dropped; rooms and
/// objects outside it stay, for the Problems panel to point at.
Level reframe(Level level, Rect frame);

/// The level's bounds, widened where `area` passes them so that a wall fits around it.
Rect frame_to_hold(const Level& level, Rect area);
bool is_allowed_size(Rect frame);
/// The frame that holds what an edit has added, moved or painted.
Rect frame_after_edit(const Level& before, const Edit& edit);
/// The edit's level in that frame, with the paint that passed its edge.
Level grow_to_fit(const Edit& edit, Rect frame);

/// The box around all rooms, hallways, objects and painted floor. None for an empty level.
std::optional<Rect> content_box(const Level& level);

}  // namespace waydown::editor
