#pragma once

#include <string_view>

#include "core/play/rules/cast.hpp"

namespace waydown::play {

/// All that the rules of an object can see and do. In play mode each call becomes an event or a question on
/// the bus (run/stage.hpp); the prover answers the same calls from flat tables (core/proof/machine.hpp).
class Context {
 public:
  Context() = default;
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  virtual ~Context() = default;

  int get(const Variable& variable) const { return variable.read(state_); }
  bool is(const Variable& flag) const { return get(flag) != 0; }
  void set(const Variable& variable, int value) { variable.write(state_, value); }
  Tile place_of(const Actor& actor) const { return {get(actor.x), get(actor.y)}; }
  Rect area_of(const Actor& actor) const { return {get(actor.x), get(actor.y), actor.width, actor.height}; }

  // Questions, which are answered at once and change nothing.

  virtual Tile player() const = 0;
  virtual bool player_holds(const Actor& asker, ColorId color) = 0;
  /// Whether the tile is floor, and free of the player and of all that stops a monster.
  virtual bool has_room(const Actor& monster, Tile tile) = 0;

  // Events, which queue.

  /// Publishes the object's `publishes`, if it has one.
  virtual void fire(const Actor& actor) = 0;
  virtual void publish(const Actor& actor, TopicId topic) = 0;
  virtual void give_key(const Actor& actor, ColorId color, bool kept) = 0;
  virtual void spend_key(const Actor& actor, ColorId color) = 0;
  virtual void win(const Actor& actor) = 0;

  // What a proof has no use for.

  virtual void give_treasure(const Actor& /*actor*/) {}
  /// A line of the level's own.
  virtual void say(const Actor& /*actor*/, std::string_view /*text*/) {}
  /// A line of the game's own. `word` takes the place of the {} in `pattern`.
  virtual void tell(const Actor& /*actor*/, std::string_view /*pattern*/, std::string_view /*word*/) {}
  /// From now on the announcer answers the History.
  virtual void remember(const Actor& /*announcer*/) {}
  /// Its `x` or `y` has changed.
  virtual void moved(const Actor& /*actor*/) {}
  /// It is gone, and its subscriptions end.
  virtual void removed(const Actor& /*actor*/) {}

 protected:
  void use_state(Word* state) { state_ = state; }

 private:
  Word* state_ = nullptr;
};

}  // namespace waydown::play
