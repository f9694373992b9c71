#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/level/types/variant.hpp"

// A level made ready for the rules: names turned into numbers, and each object given its rules and variables.
namespace waydown::play {

/// An index into CompiledLevel::topics.
using TopicId = std::uint32_t;
inline constexpr TopicId no_topic = 0;
inline constexpr TopicId level_started_topic = 1;
inline constexpr TopicId tick_topic = 2;

/// An index into CompiledLevel::items: the colour of a key.
using ItemId = std::uint32_t;
inline constexpr ItemId no_item = 0;

/// An index into CompiledLevel::variables.
using VariableId = std::uint32_t;
inline constexpr VariableId no_variable = -1;

/// A number that can change in play, from 0 to `most`.
struct VariableRange {
  int first = 0;
  int most = 1;
};

/// A dungeon object. It never changes: its state is in whatever runs the rules.
struct Instance {
  const Object* object = nullptr;
  const Variant* variant = nullptr;
  std::uint32_t index = 0;
  VariableId first_variable = 0;
  std::uint32_t first_operand = 0;
  std::uint32_t first_wire = 0;
  std::uint32_t wire_count = 0;
  TopicId publishes = no_topic;
  Rect home{0, 0, 0, 0};  ///< its area at the start

  bool placed() const { return home.w > 0; }
  /// One that moves covers one tile.
  bool moves() const { return variant->effects.moves(); }
  const Program& on(Hook hook) const { return variant->on(hook); }
  /// no_variable for one that keeps its first value.
  VariableId variable(int slot) const {
    const int offset = variant->variables[slot].offset;
    return offset < 0 ? no_variable : first_variable + static_cast<VariableId>(offset);
  }
};

/// One `on` entry.
struct Wire {
  const Reaction* reaction = nullptr;
  std::uint32_t instance = 0;
  TopicId topic = no_topic;
  int action = -1;                 ///< an index into the variant's actions; -1 if it only speaks
  bool needs_showing = false;      ///< a hidden object ignores the action
  VariableId spent = no_variable;  ///< of a `once` entry
};

/// It points into a level that has no validation error, which must outlive it.
struct CompiledLevel {
  explicit CompiledLevel(const Level& source);

  std::span<const Wire> wires_of(const Instance& instance) const {
    return std::span(wires).subspan(instance.first_wire, instance.wire_count);
  }
  /// What a field names: a TopicId, an ItemId or the index of an instance.
  std::uint32_t operand(const Instance& instance, int field) const {
    return operands[instance.first_operand + static_cast<std::uint32_t>(field)];
  }

  const Level& level;
  std::vector<Instance> instances;  ///< in file order
  std::vector<Wire> wires;          ///< in delivery order
  std::vector<VariableRange> variables;
  std::vector<std::uint32_t> operands;
  std::vector<std::string_view> topics;
  std::vector<std::string_view> items;
  std::vector<std::uint32_t> sensors;  ///< the instances that are weighed
  Effects effects;                     ///< only its `ops` mean anything, over all the instances
  bool has_leavers = false;            ///< some instance has Hook::left
  Tile start;
  /// The player carries no more than this of one item, or of the level's treasure. It is never fewer than the
  /// objects that give any, so it only limits one that gives again and again.
  int most_carried = 99;

 private:
  Variants variants_;
};

}  // namespace waydown::play
