#pragma once

#include <cstddef>

#include "core/level/geometry.hpp"
#include "core/play/rules/cast.hpp"

// The order of things in a turn. `World` is the Runner in play mode and the Machine in a proof.
namespace waydown::play {

/// A turn, or a level's start, that makes more deliveries to `on` entries is an event loop.
inline constexpr std::size_t max_deliveries = 1'000'000;

/// No step for W.
constexpr Tile step_of(char letter) {
  switch (letter) {
    case 'U': return {0, -1};
    case 'D': return {0, 1};
    case 'L': return {-1, 0};
    case 'R': return {1, 0};
    default: return {};
  }
}

template <class World>
void begin_level(World& world) {
  world.announce(level_started_topic);
  world.drain();
  if (world.level_over()) return;
  world.greet_at(world.player());
  world.drain();
}

template <class World>
void take_turn(World& world, Tile step) {
  const Tile from = world.player();
  const Tile to = from + step;
  if (to != from && world.is_floor(to)) {
    if (world.is_refused(from, to)) {
      world.bump(from, to);
    } else {
      world.place_player(to);
      world.step(from, to);
    }
    world.drain();
  }
  if (world.level_over()) return;
  world.announce(tick_topic);
  world.drain();
}

}  // namespace waydown::play
