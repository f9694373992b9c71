#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/level/level.hpp"

namespace waydown {

enum class Severity { warning, error };

struct QuickFix {
  std::string label;  ///< such as "Change to plate.pressed"
  std::function<void(Level&)> apply;
};

/// Something wrong with a level, from validation or from a proof.
struct Problem {
  std::string kind;  ///< such as "broken-reference" or "softlock"
  Severity severity = Severity::error;
  std::string object;  ///< id of the room, hallway or object; empty for the level as a whole
  std::string message;
  std::optional<Tile> at;
  std::optional<std::string> moves;  ///< a proof's witness
  std::optional<QuickFix> fix;
  std::string mechanic;  ///< of a finding about one
};

}  // namespace waydown
