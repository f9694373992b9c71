#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/level/level.hpp"

namespace waydown::editor {

/// What an operation gives: a changed level, which may reach past its own edge until grow_to_fit().
struct Edit {
  struct Patch {
    Rect area;
    char paint = '.';
  };

  Level level;
  std::optional<std::vector<std::string>> selection;  ///< none leaves it as it is
  std::vector<Patch> beyond;                          ///< paint that passes the edge
};

inline Edit selecting(Level level, std::string id) { return {std::move(level), std::vector{std::move(id)}}; }

}  // namespace waydown::editor
