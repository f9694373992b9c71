#pragma once

#include <cstddef>
#include <string>

#include "editor/model/edit/level_index.hpp"

// Counters, which wait for all their wires. A counter is any type with a field that `counts_wires`.
namespace waydown::editor {

/// The field that counts this action's wires; null if there is none.
const FieldDefinition* counting_field(const Type& type, std::string_view action);

/// A count that was its number of wires before an edit stays so in `after`, unless the edit set it.
void follow_wire_counts(const LevelIndex& before, Level& after);

/// Defeats add up, as in a kill room: where several bring this action to `target`, a counter goes between
/// them. A defeat is a topic whose field has `wired_if`.
void gather_defeats(Level& level, Part target, const std::string& action);
/// The same for what hears the objects from `first` on, which are copies. What was wired to open at any one
/// of several defeats stays so.
void gather_copied_defeats(Level& level, std::size_t first);

}  // namespace waydown::editor
