#pragma once

#include <source_location>
#include <string>

#include "core/play/rules/context.hpp"

namespace waydown::play {

/// How one type of object behaves: what it listens to, and what it then does. Each file in objects/ defines
/// one. The entries that a type has no use for stay null, and it does not subscribe for them.
struct Conduct {
  using Test = bool (*)(Context&, const Actor&);
  using Act = void (*)(Context&, const Actor&);

  std::source_location site;                        ///< what a trace gives as the site of its subscriptions
  void (*declare)(Actor&, const Level&) = nullptr;  ///< gives it the variables that it needs
  Test refuses = nullptr;
  Test stops_monsters = nullptr;
  Act stepped = nullptr;
  Act bumped = nullptr;
  Act triggered = nullptr;
  Act ticked = nullptr;                                  ///< only for an actor that moves
  void (*obey)(Context&, const Actor&, Verb) = nullptr;  ///< actions besides show, hide and trigger
  std::string (*describe)(const Context&, const Actor&) = nullptr;
  bool greets = false;  ///< it counts as stepped on when the player starts inside it
};

extern const Conduct announcer_conduct;
extern const Conduct button_conduct;
extern const Conduct chest_conduct;
extern const Conduct counter_conduct;
extern const Conduct decor_conduct;
extern const Conduct door_conduct;
extern const Conduct key_conduct;
extern const Conduct monster_conduct;
extern const Conduct start_conduct;
extern const Conduct treasure_conduct;
extern const Conduct trigger_conduct;
extern const Conduct waydown_conduct;

inline const Conduct& conduct_of(ObjectType type) {
  switch (type) {
    case ObjectType::start: return start_conduct;
    case ObjectType::announcer: return announcer_conduct;
    case ObjectType::trigger: return trigger_conduct;
    case ObjectType::button: return button_conduct;
    case ObjectType::key: return key_conduct;
    case ObjectType::treasure: return treasure_conduct;
    case ObjectType::door: return door_conduct;
    case ObjectType::chest: return chest_conduct;
    case ObjectType::counter: return counter_conduct;
    case ObjectType::monster: return monster_conduct;
    case ObjectType::waydown: return waydown_conduct;
    case ObjectType::decor: break;
  }
  return decor_conduct;
}

// The rules that all types share.

inline bool is_present(const Context& game, const Actor& actor) {
  return !game.is(actor.hidden) && !game.is(actor.gone);
}

/// Whether a player who comes from `from` onto one of its tiles has to do with it.
inline bool meets(const Context& game, const Actor& actor, Tile from) {
  return !game.area_of(actor).contains(from) && is_present(game, actor);
}

inline bool refuses_player(Context& game, const Actor& actor) {
  return actor.conduct->refuses != nullptr && actor.conduct->refuses(game, actor);
}

inline bool stops_monster(Context& game, const Actor& actor) {
  return actor.conduct->stops_monsters != nullptr && is_present(game, actor) &&
         actor.conduct->stops_monsters(game, actor);
}

inline void greet(Context& game, const Actor& actor) {
  if (actor.conduct->greets && is_present(game, actor)) actor.conduct->stepped(game, actor);
}

inline bool is_listening(const Context& game, const Actor& actor, const Wire& wire) {
  return !game.is(wire.spent) && !game.is(actor.gone);
}

/// One delivery to an `on` entry that is listening.
inline void hear(Context& game, const Actor& actor, const Wire& wire) {
  game.set(wire.spent, 1);
  if (!wire.reaction->say.empty()) game.say(actor, wire.reaction->say);
  switch (wire.verb) {
    case Verb::none: break;
    case Verb::show: game.set(actor.hidden, 0); break;
    case Verb::hide: game.set(actor.hidden, 1); break;
    case Verb::trigger:
      if (!game.is(actor.hidden)) actor.conduct->triggered(game, actor);
      break;
    default: actor.conduct->obey(game, actor, wire.verb);
  }
}

/// An announcer's answer to the History.
void recall(Context& game, const Actor& announcer);

}  // namespace waydown::play
