#pragma once

#include "core/level/level.hpp"

namespace waydown::editor {

struct GeneratorOptions {
  static constexpr int most_rooms = 400;
  static constexpr int least_room_size = 3;
  static constexpr int most_room_size = 20;

  int seed = 1;
  int rooms = 6;
  int largest_room = 7;  ///< in tiles, across or down
  int loops = 1;         ///< hallways beyond those that every room needs, where they fit

  bool operator==(const GeneratorOptions&) const = default;
};

/// Connected rooms, with the start in one and the way down in the farthest. The same options give the same
/// level on every machine.
Level generate_level(GeneratorOptions options);

}  // namespace waydown::editor
