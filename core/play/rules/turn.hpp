#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include "core/play/rules/dispatch.hpp"

// The order of things in a turn. `World` is the Runner in play mode and flat tables in a proof. It has:
//
//   const CompiledLevel& compiled()
//   Tile player();  void place_player(Tile);  bool is_floor(Tile)
//   bool is_refused(Move)    whether any instance at `to` meets() and refuses(); it remembers which
//   void bump(Move)          Hook::bumped for those that refused, in file order
//   void step(Move)          be_left() for those at `from`; then Hook::stepped for those met at `to`
//   void greet_at(Tile)      greet() for those there
//   void announce(TopicId);  void drain()
//   std::optional<Move> take_send()    what send() asked for, with `to` and `way`; then there is none
//   void disturb(Tile)
//   std::vector<Shifted> weigh()       weigh() for the sensors on disturbed tiles; then no tile is disturbed
//   void shift(const Shifted&)
//   bool is_won();  bool is_dead();  void lose();  bool is_looping();  void note_loop()
namespace waydown::play {

/// A turn, or a level's start, that makes more deliveries to `on` entries is an event loop. So is one in
/// which sensors shift, or the player is sent on, that many times.
inline constexpr std::size_t max_deliveries = 1'000'000;

/// No step for W.
constexpr Tile step_of(char letter) { return waydown::step_of(direction_of(letter)); }
using waydown::step_of;

/// A sensor that must change.
struct Shifted {
  Shift how = Shift::none;
  std::uint64_t sensor = 0;  ///< its place in file order

  auto operator<=>(const Shifted&) const = default;
};

template <class World>
void enter(World& world, const Move& move) {
  world.place_player(move.to);
  if (!world.compiled().sensors.empty()) {
    world.disturb(move.from);
    world.disturb(move.to);
  }
  world.step(move);
}

/// Takes the player where an object has sent them, if one has.
template <class World>
bool follow_send(World& world) {
  std::optional<Move> move = world.take_send();
  if (!move) return false;
  move->from = world.player();
  move->sent = true;
  if (move->to != move->from && world.is_floor(move->to) && !world.is_refused(*move)) enter(world, *move);
  return true;
}

/// Those that go up come first, and then those that go down, both in file order.
template <class World>
bool shift_sensors(World& world) {
  if (world.compiled().sensors.empty()) return false;
  std::vector<Shifted> shifts = world.weigh();
  std::ranges::sort(shifts);
  shifts.erase(std::unique(shifts.begin(), shifts.end()), shifts.end());
  for (const Shifted& each : shifts) world.shift(each);
  return !shifts.empty();
}

/// Drains the queue, and all that follows from where things then stand.
template <class World>
void settle(World& world) {
  for (std::size_t rounds = 0;; ++rounds) {
    world.drain();
    if (world.is_looping() || !(follow_send(world) || shift_sensors(world))) return;
    if (rounds == max_deliveries) return world.note_loop();
  }
}

/// Whether the level has ended.
template <class World>
bool settle_and_judge(World& world) {
  settle(world);
  if (world.is_looping() || world.is_won()) return true;
  if (!world.is_dead()) return false;
  world.lose();
  return true;
}

template <class World>
void begin_level(World& world) {
  const CompiledLevel& level = world.compiled();
  for (const std::uint32_t sensor : level.sensors) world.disturb(level.instances[sensor].home.corner());
  world.announce(level_started_topic);
  if (settle_and_judge(world)) return;
  world.greet_at(world.player());
  settle_and_judge(world);
}

template <class World>
void take_turn(World& world, Direction way) {
  const Move move{world.player(), world.player() + step_of(way), way};
  if (way != Direction::none && world.is_floor(move.to)) {
    if (world.is_refused(move)) {
      world.bump(move);
    } else {
      enter(world, move);
    }
    follow_send(world);
    if (settle_and_judge(world)) return;
  }
  world.announce(tick_topic);
  settle_and_judge(world);
}

}  // namespace waydown::play
