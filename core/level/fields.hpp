#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "core/level/level.hpp"

// The field names that this release knows. Any other is kept as an UnknownField.
namespace waydown {

using FieldNames = std::span<const std::string_view>;

inline constexpr int level_version = 2;

/// Those of a level of this version.
inline FieldNames level_fields(int version = level_version) {
  static constexpr std::array<std::string_view, 13> all = {
      "format", "version", "name", "width",  "height",        "rooms", "hallways",
      "tiles",  "objects", "art",  "health", "may_get_stuck", "types"};
  return FieldNames(all).first(version == 1 ? 10 : all.size());
}
inline constexpr std::array<std::string_view, 5> room_fields = {"id", "x", "y", "w", "h"};
inline constexpr std::array<std::string_view, 5> hallway_fields = {"id", "from", "to", "bend", "via"};
inline constexpr std::array<std::string_view, 4> reaction_fields = {"topic", "do", "once", "say"};
/// The fields that are not a type's own, so that no type may define one.
inline constexpr auto shared_object_fields = std::to_array<std::string_view>(
    {"id", "type", "x", "y", "w", "h", "ring", "hidden", "publishes", "on", "taught_by", "mechanic",
     "required", "after", "obtainable", "name", "sprite", "props"});

FieldNames object_fields(const Object& object, int version = level_version);

/// Fields that may stand anywhere and are kept with no warning: the user's own data, and a text editor's.
constexpr bool is_users_field(std::string_view name) { return name == "props" || name == "$schema"; }

/// The warning for a field of a newer version than its file's.
std::string dormant_field_message(std::string_view name);

/// The lowest version of the format that holds it.
int lowest_version(const Object& object);
int lowest_version(const Level& level);

}  // namespace waydown
