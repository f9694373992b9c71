#pragma once

#include <cstddef>
#include <optional>
#include <source_location>
#include <string_view>

#include "core/play/rules/dispatch.hpp"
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
  Topic refuses;        ///< a move
  Topic stops_monster;  ///< at, pushed
  Topic is_load;        ///< at
  Topic weigh;          ///< at
  Topic holds_key;      ///< color

  // Changes that the next rule must see, so they are asked like questions and do not queue.
  Topic key_found;       ///< color, kept, most
  Topic key_used;        ///< color
  Topic treasure_found;  ///< amount, most
  Topic health;          ///< amount
  Topic send;            ///< at, way
  Topic disturb;         ///< at
  Topic shift;           ///< at, sensor, down
  Topic swallow;         ///< at

  // Events.
  Topic level_started;
  Topic level_ended;
  Topic tick;
  Topic greet;  ///< at
  Topic leave;  ///< a move with its ends swapped, so that it is at the tile that was left
  Topic step;   ///< a move
  Topic bump;   ///< a move
  Topic won;
  Topic say;    ///< text, level; source, or divider
  Topic press;  ///< at, button
  Topic history;
  Topic describe;  ///< at
};

/// A place in the game's source, relative to the checkout, so that a trace is the same wherever it was built.
Site site_at(const std::source_location& where = std::source_location::current());

inline Spot to_spot(Tile tile) { return {tile.x, tile.y}; }
inline Tile to_tile(Spot spot) { return {spot.x, spot.y}; }

/// A move is at its `to`, and has from_x, from_y, way and sent.
Move move_of(const Event& event);

/// The first answer, or else 0.
int first_number(Bus& bus, Topic question, Payload payload, const PublishOptions& options);

/// Whether any subscriber answers true.
bool anyone_says_yes(Bus& bus, Topic question, Payload payload, const PublishOptions& options);

}  // namespace waydown::play
