#pragma once

#include <array>
#include <span>
#include <string_view>

#include "core/level/level.hpp"

// The field names that this release knows. Any other is kept as an UnknownField.
namespace waydown {

using FieldNames = std::span<const std::string_view>;

inline constexpr std::array<std::string_view, 9> level_fields = {
    "format", "version", "name", "width", "height", "rooms", "hallways", "tiles", "objects"};
inline constexpr std::array<std::string_view, 5> room_fields = {"id", "x", "y", "w", "h"};
inline constexpr std::array<std::string_view, 5> hallway_fields = {"id", "from", "to", "bend", "via"};
inline constexpr std::array<std::string_view, 4> reaction_fields = {"topic", "do", "once", "say"};

/// `w` and `h` mean something only beside `x` and `y`, so they depend on `placed`.
FieldNames object_fields(ObjectType type, bool placed);
inline FieldNames object_fields(const Object& object) {
  return object_fields(object.type, object.place.has_value());
}

/// Fields that may stand anywhere and are kept with no warning: the user's own data, and a text editor's.
constexpr bool is_users_field(std::string_view name) { return name == "props" || name == "$schema"; }

/// Validation reports an unknown `do` as an error, so it is kept, and the editor can still open the level.
const UnknownField* unknown_verb(const Reaction& reaction);

}  // namespace waydown
