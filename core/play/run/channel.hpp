#pragma once

#include <cstddef>
#include <optional>
#include <source_location>
#include <string_view>

#include "core/level/geometry.hpp"
#include "waydown/bus.hpp"

namespace waydown::play {

/// A bus, with the game's own topics looked up on it. A comment gives the payload; "at" is the event's spot.
struct Channel {
  explicit Channel(const std::optional<Recorder>& recorder);

  void begin_turn() { deliveries = bytes_said = 0; }
  /// Counts a delivery to an `on` entry, and stops the turn when they make an event loop.
  void count_delivery();
  /// False once a turn has said so much that an event loop could fill the memory before it is stopped.
  bool may_say(std::string_view text);

  Bus bus;
  std::size_t deliveries = 0;  ///< in this turn
  std::size_t bytes_said = 0;  ///< in this turn

  // Questions.
  Topic draw;
  Topic is_floor;       ///< at
  Topic refuses;        ///< at, from_x, from_y
  Topic stops_monster;  ///< at
  Topic holds_key;      ///< color

  // Events.
  Topic level_started;
  Topic level_ended;
  Topic tick;
  Topic greet;  ///< at
  Topic step;   ///< at, from_x, from_y
  Topic bump;   ///< at, from_x, from_y
  Topic won;
  Topic say;        ///< text, level; source, or divider
  Topic key_found;  ///< color, kept
  Topic key_used;   ///< color
  Topic treasure_found;
  Topic press;  ///< at, button
  Topic history;
  Topic describe;  ///< at
};

/// A place in the game's source, relative to the checkout, so that a trace is the same wherever it was built.
Site site_at(const std::source_location& where = std::source_location::current());

inline Spot to_spot(Tile tile) { return {tile.x, tile.y}; }
inline Tile to_tile(Spot spot) { return {spot.x, spot.y}; }

/// Whether any subscriber answers true.
bool anyone_says_yes(Bus& bus, Topic question, Payload payload, const PublishOptions& options);

}  // namespace waydown::play
