#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "core/level/level.hpp"

// The words of the level format, and what each type of object may have and do.
namespace waydown {

inline constexpr std::array<std::string_view, 12> type_names = {"start",   "announcer", "trigger", "button",
                                                                "key",     "treasure",  "door",    "chest",
                                                                "counter", "monster",   "waydown", "decor"};
inline constexpr std::array<std::string_view, 9> verb_names = {
    "", "show", "hide", "trigger", "open", "close", "toggle", "decrement", "reset"};
inline constexpr std::array<std::string_view, 3> mode_names = {"once", "repeat", "toggle"};
inline constexpr std::array<std::string_view, 3> strategy_names = {"still", "patrol", "chase"};
inline constexpr std::array<std::string_view, 2> bend_names = {"horizontal", "vertical"};

constexpr std::string_view name_of(ObjectType type) { return type_names[static_cast<std::size_t>(type)]; }
constexpr std::string_view name_of(Verb verb) { return verb_names[static_cast<std::size_t>(verb)]; }
constexpr std::string_view name_of(ButtonMode mode) { return mode_names[static_cast<std::size_t>(mode)]; }
constexpr std::string_view name_of(Strategy how) { return strategy_names[static_cast<std::size_t>(how)]; }
constexpr std::string_view name_of(Bend bend) { return bend_names[static_cast<std::size_t>(bend)]; }

constexpr bool may_ring(ObjectType type) {
  return type == ObjectType::announcer || type == ObjectType::trigger;
}

/// Whether it may have `w` and `h`.
constexpr bool may_be_wide(ObjectType type) {
  return may_ring(type) || type == ObjectType::door || type == ObjectType::waydown;
}

constexpr bool may_have_no_place(ObjectType type) {
  return may_ring(type) || type == ObjectType::counter || type == ObjectType::waydown;
}

/// Whether it ever publishes its `publishes`.
constexpr bool can_fire(ObjectType type) { return type != ObjectType::start && type != ObjectType::decor; }

constexpr bool has_verb(ObjectType type, Verb verb) {
  switch (verb) {
    case Verb::none:
    case Verb::show:
    case Verb::hide: return true;
    case Verb::trigger: return may_have_no_place(type) || type == ObjectType::button;
    case Verb::open:
    case Verb::close:
    case Verb::toggle: return type == ObjectType::door;
    case Verb::decrement:
    case Verb::reset: return type == ObjectType::counter;
  }
  return false;
}

/// Objects may hear the game's own topics, not publish them.
constexpr bool is_game_topic(std::string_view topic) { return topic.starts_with("game."); }

}  // namespace waydown
