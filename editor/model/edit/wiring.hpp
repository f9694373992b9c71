#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "editor/model/edit/level_index.hpp"

// Links between objects: a topic that one publishes and the other hears, a key and its lock, or an announcer
// and what it teaches.
namespace waydown::editor {

/// What a link does to its target.
struct Effect {
  enum class Kind { action, unlock, teach };

  Kind kind = Kind::action;
  Verb verb = Verb::none;

  bool operator==(const Effect&) const = default;
};

/// "opens", "unlocks", "teaches"...
std::string_view effect_name(Effect effect);
/// What a wire between these two could do, the likeliest first. Empty when they cannot be wired.
std::vector<Effect> possible_effects(const Object& source, const Object& target);
/// Makes the link, and the topic if the source has none. What is to be shown starts hidden.
Level wire(const LevelIndex& index, Part source, Part target, Effect effect);

struct Link {
  Part source;
  Part target;
  Effect effect;
  std::size_t reaction = 0;  ///< for an action, which of the target's `on`

  bool operator==(const Link&) const = default;
};

std::vector<Link> links_from(const LevelIndex& index, Part source, std::size_t most);
std::vector<Link> links_to(const LevelIndex& index, Part target, std::size_t most);
/// Removes a link, and its topic if nothing else hears it.
Level unwire(const LevelIndex& index, const Link& link);

}  // namespace waydown::editor
