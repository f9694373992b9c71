#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/import/source.hpp"
#include "core/level/json_source.hpp"

namespace waydown::import {

/// A field with this value, the texts of its strings, numbers and booleans, and the members of its objects.
SourceField json_field(std::string name, JsonValue value);
SourceField text_field(std::string name, std::string text);
const SourceField* find_field(const SourceFields& fields, std::string_view name);
/// {"name": value, ...}; of two fields with one name, the first counts.
std::string fields_json(const SourceFields& fields);

/// `own`, then those of `inherited` that it does not override. Classes are merged member by member.
SourceFields inheriting(SourceFields own, const SourceFields& inherited);
/// With each member of a class as a field of its own, named like "lock.key".
SourceFields flattened(const SourceFields& fields);

/// Whether the text is one of the ways to say nothing: empty, false, no, none, null, 0 or -1.
bool is_off(std::string_view text);
bool is_on(std::string_view text);
/// Whether it has a reference, a point or a text that is not off.
bool is_set(const SourceField& field);
/// What a flag such as `collides` or `walkable` says about blocking the player.
std::optional<bool> says_solid(const SourceField& field);
/// True if any field says so, else false if any says that.
std::optional<bool> says_solid(const SourceFields& fields);

}  // namespace waydown::import
