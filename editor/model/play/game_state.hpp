#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/level/types/type.hpp"

// What a level's objects remember, as a designer reads it.
namespace waydown::editor {

/// An object, and those of its variables that play can change.
struct StateRow {
  std::size_t object = 0;
  std::vector<int> variables;
};

struct StateRows {
  std::vector<StateRow> tallies;  ///< of the objects that count something
  std::vector<StateRow> flags;
};

StateRows state_rows(const Level& level);

/// "open", "not spent", "tally 1 of 3"...
std::string state_text(const Object& object, const StateRow& row, const VariableValues& values);

}  // namespace waydown::editor
