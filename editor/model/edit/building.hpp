#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "editor/model/edit/edit.hpp"
#include "editor/model/edit/level_index.hpp"

// Adding and removing rooms, hallways and objects.
namespace waydown::editor {

/// The first room of a level also gets the start.
Edit add_room(const LevelIndex& index, Rect area);
/// It bends the way that cuts through fewer other rooms. Rooms that are joined already stay as they are.
Edit add_hallway(const LevelIndex& index, const Room& from, const Room& to);
/// A new room, and a hallway to it.
Edit add_branch(const LevelIndex& index, const Room& from, Rect area);

/// An announcer or trigger put on one tile of a room rings that room. A second start moves the first.
/// A door put in the one wall between two floors makes the doorway.
Edit add_object(const LevelIndex& index, const TypeRef& type, Rect place);
Edit add_ring(const LevelIndex& index, const TypeRef& type, const std::string& room);
/// The object as another type, with the fields and actions that the two share.
Object as_type(const Object& object, const TypeRef& type);

/// What becomes of other objects' links to the removed parts.
enum class Links { drop, keep };
/// Rooms go with their contents, rings, paint and hallways.
Level remove_parts(const LevelIndex& index, std::span<const Part> parts, Links links,
                   std::optional<Rect> paint = std::nullopt);

}  // namespace waydown::editor
