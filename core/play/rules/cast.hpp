#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/level/level.hpp"
#include "core/play/rules/variable.hpp"

// A level made ready for the rules: names turned into numbers, and each object given its variables.
namespace waydown::play {

struct Conduct;

/// An index into Cast::topics.
using TopicId = std::uint32_t;
inline constexpr TopicId no_topic = 0;
inline constexpr TopicId level_started_topic = 1;
inline constexpr TopicId tick_topic = 2;

/// An index into Cast::colors.
using ColorId = std::uint32_t;
inline constexpr ColorId no_color = 0;

/// A dungeon object. It never changes: its state is in the Context, where its variables point.
struct Actor {
  const Object* object = nullptr;
  const Conduct* conduct = nullptr;
  std::uint32_t index = 0;
  std::uint32_t first_wire = 0;
  std::uint32_t wire_count = 0;
  TopicId publishes = no_topic;
  TopicId publishes_up = no_topic;
  ColorId needs = no_color;  ///< of a door, chest or way down
  ColorId gives = no_color;  ///< of a key or chest
  int width = 0;             ///< 0 when it has no place
  int height = 0;
  bool moves = false;

  Variable x;
  Variable y;
  Variable hidden;
  Variable gone;        ///< taken by the player
  Variable spent;       ///< it fires once, and has
  Variable on;          ///< a door is open, a lever is down
  Variable count;       ///< a counter's tally, a patrol's next letter
  Variable remembered;  ///< an announcer's place in the History, from 1

  bool placed() const { return width > 0; }
  Rect first_area() const {
    return {static_cast<int>(x.initial), static_cast<int>(y.initial), width, height};
  }
};

/// One `on` entry.
struct Wire {
  const Reaction* reaction = nullptr;
  std::uint32_t actor = 0;
  TopicId topic = no_topic;
  Verb verb = Verb::none;
  Variable spent;
};

/// It points into a level that has no validation error, which must outlive it.
struct Cast {
  explicit Cast(const Level& level);

  /// Places every variable that has bits. Until then they cannot be used.
  void pack(Packer& packer);
  std::span<const Wire> wires_of(const Actor& actor) const {
    return std::span(wires).subspan(actor.first_wire, actor.wire_count);
  }

  std::vector<Actor> actors;  ///< in file order
  std::vector<Wire> wires;    ///< in delivery order
  std::vector<std::string_view> topics;
  std::vector<std::string_view> colors;
  Variable history_length;
  Tile start;
};

}  // namespace waydown::play
