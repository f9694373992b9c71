#pragma once

#include <string>

#include "core/level/type_ref.hpp"

namespace waydown {

/// The JSON Schema of a level that uses these types. With none of the user's it is schemas/level.schema.json,
/// which lets a version 2 level name any type, since it cannot know them.
std::string level_schema(const TypeSet& types);

}  // namespace waydown
