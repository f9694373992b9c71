#pragma once

#include <cstddef>

#include "core/level/level.hpp"
#include "core/play/deed.hpp"
#include "core/play/run/channel.hpp"
#include "core/play/scene.hpp"

namespace waydown::play {

/// Where one run of a level takes place. Its map, its controls and its objects each get a copy.
struct LevelRun {
  Channel& channel;
  Scope scope;
  const Level& level;
  std::size_t index;  ///< of the level
  Scene& scene;       ///< what `game.draw` draws into
  const Tile& player;
  const DeedWatcher& on_deed;
};

/// The level's map knows its floor and its rooms. Its subscriptions own it.
void subscribe_map(const LevelRun& run);

/// The level's on-screen History and query buttons.
void subscribe_controls(const LevelRun& run);

}  // namespace waydown::play
