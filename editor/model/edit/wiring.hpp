#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "editor/model/edit/level_index.hpp"
#include "editor/model/edit/slots.hpp"

// Making links between objects, as their types' definitions allow them.
namespace waydown::editor {

/// What a link does to its target.
struct Effect {
  enum class Kind : std::uint8_t {
    action,  ///< the target hears a topic of the source
    unlock,  ///< the target asks for an item that the source gives
    teach,
    precede,  ///< the target's `after`
    lead      ///< a field of the source names the target, as stairs do
  };

  Kind kind = Kind::action;
  std::string name;  ///< the target's action or item field
  std::string from;  ///< the source's slot: its topic, its item or its reference

  bool operator==(const Effect&) const = default;
};

/// "opens", "unlocks", "teaches"...
std::string effect_name(const Object& source, const Object& target, const Effect& effect);

bool can_start_wire(const Type& type);
/// The slots of the topics that a wire from this object could carry, the likeliest first.
std::vector<std::string_view> wire_topics(const Object& source);
/// What a wire between these two could do, the likeliest first. Empty when they cannot be wired.
std::vector<Effect> possible_effects(const Object& source, const Object& target);

/// Makes the link, and the topic if the source has none. What is to be shown starts hidden, what goes up
/// again undoes its action, stairs lead back, and several defeats get a counter.
Level wire(const LevelIndex& index, Part source, Part target, const Effect& effect);

struct Link {
  Part source;
  Part target;
  Effect effect;
  std::size_t reaction = 0;  ///< for an action, which of the target's `on`

  bool operator==(const Link&) const = default;
};

}  // namespace waydown::editor
