#pragma once

#include <cstdint>
#include <vector>

#include "core/play/rules/cast.hpp"

namespace waydown::proof {

using play::Actor;
using play::Cast;
using play::ColorId;
using play::TopicId;
using play::Variable;
using play::Wire;
using play::Word;

/// Indexes of actors or wires, in file order.
using Indexes = std::vector<std::uint32_t>;

/// Who can affect whom in a level, whatever the player does.
struct Wiring {
  explicit Wiring(const Level& level);

  struct Color {
    Indexes sources;   ///< keys and chests
    Indexes spenders;  ///< doors and chests
    int loose = 0;     ///< sources that are not kept
  };
  struct Lesson {
    std::uint32_t teacher = 0;
    Indexes pupils;
  };

  bool has_wire(const Actor& actor, Verb verb) const {
    return (verbs[actor.index] >> static_cast<int>(verb) & 1) != 0;
  }

  Cast cast;
  std::vector<Indexes> publishers;  ///< actors, by topic
  std::vector<Indexes> hearers;     ///< wires, by topic
  std::vector<Color> colors;
  std::vector<Lesson> lessons;
  std::vector<unsigned> verbs;  ///< by actor: a bit for each verb among its wires
  bool anything_moves = false;
  /// False when no turn can make enough deliveries to be an event loop.
  bool may_loop = true;
};

/// Whether a proof warns when it fires in no play.
constexpr bool must_fire(ObjectType type) {
  return type == ObjectType::announcer || type == ObjectType::trigger || type == ObjectType::button ||
         type == ObjectType::key || type == ObjectType::treasure || type == ObjectType::chest ||
         type == ObjectType::counter;
}

}  // namespace waydown::proof
