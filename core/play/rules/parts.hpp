#pragma once

#include <string>

#include "core/play/rules/conduct.hpp"

// Small parts that objects are stacked from. Each does one thing, and says whether the next may run.
namespace waydown::play::parts {

template <Conduct::Test... Parts>
void stack(Context& game, const Actor& actor) {
  static_cast<void>((Parts(game, actor) && ...));
}

inline bool always(Context& /*game*/, const Actor& /*actor*/) { return true; }

/// Gives an object with `once` the flag that one_shot() needs.
inline void declare_once(Actor& actor, const Level& /*level*/) {
  if (actor.object->once) actor.spent = Variable::flag();
}

/// Passes the first time only. Without a `spent` flag it always passes.
inline bool one_shot(Context& game, const Actor& actor) {
  if (game.is(actor.spent)) return false;
  game.set(actor.spent, 1);
  return true;
}

inline bool remember_for_history(Context& game, const Actor& actor) {
  if (actor.object->history && !game.is(actor.remembered)) game.remember(actor);
  return true;
}

inline bool speak(Context& game, const Actor& actor) {
  for (const std::string& message : actor.object->messages) game.say(actor, message);
  return true;
}

inline bool fire(Context& game, const Actor& actor) {
  game.fire(actor);
  return true;
}

inline void declare_takeable(Actor& actor, const Level& /*level*/) { actor.gone = Variable::flag(); }

inline bool vanish(Context& game, const Actor& actor) {
  game.set(actor.gone, 1);
  game.removed(actor);
  return true;
}

/// Whether it has a lock, and the player no key for it.
inline bool lacks_key(Context& game, const Actor& actor) {
  return actor.needs != no_color && !game.player_holds(actor, actor.needs);
}

/// Its `name`, or else what it is.
inline std::string called(const Actor& actor, const std::string& kind) {
  return actor.object->name.empty() ? kind : actor.object->name + ", " + kind;
}

inline std::string lock_of(const Actor& actor) {
  return actor.needs == no_color ? "" : " that needs the " + actor.object->key + " key";
}

}  // namespace waydown::play::parts
