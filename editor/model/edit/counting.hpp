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

/// Defeats add up, as in a kill room: where the objects from `first` on are among several whose defeats bring
/// one action to one object, a counter goes between them. A defeat is a topic whose field has `wired_if`.
void gather_wires_from(Level& level, std::size_t first, std::size_t count = std::string::npos);

}  // namespace waydown::editor
