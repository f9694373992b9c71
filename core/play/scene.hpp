#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/level/types/type.hpp"
#include "waydown/recorder.hpp"

namespace waydown::play {

/// A dungeon object with a place, as it is now.
struct Figure {
  const Object* object = nullptr;
  std::size_t level = 0;  ///< index of its level: an earlier one for a ghost
  std::size_t index = 0;  ///< among that level's objects
  TraceId trace_id = 0;
  Rect area;  ///< its room for a ring; where a monster or a crate has got to
  bool hidden = false;
  bool gone = false;        ///< taken, defeated or the like
  VariableValues values{};  ///< for its type's look and description

  bool operator==(const Figure&) const = default;
};

/// One level's map, or its on-screen controls.
struct Layer {
  std::size_t level = 0;
  TraceId trace_id = 0;

  bool operator==(const Layer&) const = default;
};

/// All that answered the question `game.draw` when the level began, oldest level first. Whatever leaked from
/// an earlier level is still subscribed, so it is here too.
struct Scene {
  std::vector<Layer> maps;
  std::vector<Layer> controls;
  std::vector<Figure> figures;
  /// Changes whenever the lists are gathered anew. No two scenes in one process share it.
  std::uint64_t generation = 0;
  /// Indexes of the figures that have changed, oldest first. It only grows during a generation, so a view can
  /// remember how far it has read.
  std::vector<std::size_t> changes;
};

}  // namespace waydown::play
