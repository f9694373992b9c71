#pragma once

#include <algorithm>
#include <array>

#include "core/play/rules/compiled_level.hpp"

// Runs one object's rules. `World` holds all the state: LiveObjects in play mode, where each call becomes an
// event or a question on the bus, and flat tables in a proof. It has these members, where `self` is the
// instance whose rule is running:
//
//   const CompiledLevel& compiled()
//   int get(VariableId);                  void set(VariableId, int)
//   Tile place_of(self);                  void place(self, Tile)            only for one that moves
//   Tile player();                        bool is_floor(self, Tile)
//   bool has_obstacle(self, Tile)         any instance there is_obstacle(), pushed if `self` is heavy
//   bool has_load(self, Tile)             any instance there is_load()
//   void swallow(self, Tile)              be_swallowed() for each other instance there
//   int count(self, ItemId);              void give(self, ItemId, bool kept);  void spend(self, ItemId)
//   int treasure(self);                   void add_treasure(self, int)      from 0 to most_carried
//   int health(self);                     void add_health(self, int)        see health_after()
//   void fired(self);  void done(self);   void publish(self, TopicId);      void win(self)
//   void send(self, Tile, Direction)      the first of these stands, until turn.hpp takes it
//   void disturb(self, Tile)              a sensor there may have to change
//   void removed(self)                    it is gone, once its rules have ended
//   static constexpr bool speaks          if true, also: say(self, text), tell(self, text), remember(self)
namespace waydown::play {

/// The player's step, or arrival.
struct Move {
  Tile from;
  Tile to;
  Direction way = Direction::none;
  bool sent = false;  ///< by stairs or the like
};

/// Nothing heals a player whose health is 0.
constexpr int health_after(int health, int change, int most) {
  return health == 0 ? 0 : std::clamp(arithmetic(Op::add, health, change), 0, most);
}

template <class World>
int variable_of(World& world, const Instance& self, int slot) {
  const VariableId id = self.variable(slot);
  return id == no_variable ? self.variant->variables[slot].first : world.get(id);
}

template <class World>
VariableValues values_of(World& world, const Instance& self) {
  VariableValues values{};
  for (std::size_t i = 0; i < self.variant->variables.size(); ++i) {
    values[i] = variable_of(world, self, static_cast<int>(i));
  }
  return values;
}

template <class World>
bool is_gone(World& world, const Instance& self) {
  return variable_of(world, self, gone_variable) != 0;
}

template <class World>
bool is_present(World& world, const Instance& self) {
  return variable_of(world, self, hidden_variable) == 0 && !is_gone(world, self);
}

template <class World>
Rect area_now(World& world, const Instance& self) {
  if (!self.moves()) return self.home;
  const Tile place = world.place_of(self);
  return {place.x, place.y};
}

/// One run of one program.
template <class World>
class RuleRun {
 public:
  RuleRun(World& world, const Instance& self, Direction step = Direction::none, bool pushed = false)
      : world_(world), self_(self), step_(step), pushed_(pushed) {}

  bool holds(const Program& test) { return evaluate(test.body, *this) != 0; }
  void run(const Program& program) {
    perform(program.body, *this);
    if (vanished_) world_.removed(self_);
  }

  int read(const Term& term) {
    switch (term.op) {
      case Op::variable: return world_.get(self_.variable(term.value));
      case Op::local: return locals_[term.value];
      case Op::letter: return letter_at(self_.variant->routes[term.value], argument(term));
      case Op::step: return static_cast<int>(step_);
      case Op::pushed: return pushed_;
      case Op::x: return place().x;
      case Op::y: return place().y;
      case Op::player_x: return world_.player().x;
      case Op::player_y: return world_.player().y;
      case Op::player_here: return area_now(world_, self_).contains(world_.player());
      case Op::crate_here: return world_.has_load(self_, place());
      case Op::player_health: return world_.health(self_);
      case Op::treasure: return world_.treasure(self_);
      case Op::count: return world_.count(self_, operand(term));
      case Op::holds: return world_.count(self_, operand(term)) > 0;
      case Op::can_move: {
        const Tile step = step_of(direction(term));
        return step != Tile{} && has_room(place() + step);
      }
      default: return 0;
    }
  }

  void act(const Term& term) {
    switch (term.op) {
      case Op::let: locals_[term.value] = argument(term); break;
      case Op::assign: assign(term.value, argument(term)); break;
      case Op::fire:
        world_.fired(self_);
        if (!self_.variant->says_done) world_.done(self_);
        if (self_.publishes != no_topic) world_.publish(self_, self_.publishes);
        break;
      case Op::done: world_.done(self_); break;
      case Op::publish: world_.publish(self_, operand(term)); break;
      case Op::give: world_.give(self_, operand(term), argument(term) != 0); break;
      case Op::spend: world_.spend(self_, operand(term)); break;
      case Op::give_treasure: world_.add_treasure(self_, amount(term)); break;
      case Op::spend_treasure: world_.add_treasure(self_, -amount(term)); break;
      case Op::hurt: world_.add_health(self_, -amount(term)); break;
      case Op::heal: world_.add_health(self_, amount(term)); break;
      case Op::win: world_.win(self_); break;
      case Op::vanish: vanish(); break;
      case Op::move:
      case Op::shove: move(direction(term), term.op == Op::shove); break;
      case Op::go_home:
        if (place() != self_.home.corner() && has_room(self_.home.corner())) go_to(self_.home.corner());
        break;
      case Op::send:
        world_.send(self_, world_.compiled().instances[operand(term)].home.corner(), Direction::none);
        break;
      case Op::carry:
        if (const Direction way = direction(term); way != Direction::none) {
          world_.send(self_, world_.player() + step_of(way), way);
        }
        break;
      case Op::swallow: world_.swallow(self_, place()); break;
      default:
        if constexpr (World::speaks) speak(term);
    }
  }

  void vanish() {
    assign(gone_variable, 1);
    vanished_ = true;
  }

 private:
  int argument(const Term& term) { return evaluate(term.args[0], *this); }
  int amount(const Term& term) { return std::max(argument(term), 0); }
  std::uint32_t operand(const Term& term) const { return world_.compiled().operand(self_, term.value); }
  Tile place() { return area_now(world_, self_).corner(); }

  Direction direction(const Term& term) {
    const int number = argument(term);
    return number < 0 || number > static_cast<int>(Direction::right) ? Direction::none
                                                                     : static_cast<Direction>(number);
  }

  void assign(int slot, int value) {
    world_.set(self_.variable(slot), std::clamp(value, 0, self_.variant->variables[slot].most));
    if (self_.variant->is_sensor() || (self_.variant->heavy && slot <= gone_variable)) {
      world_.disturb(self_, place());
    }
  }

  bool is_free_floor(Tile tile) { return world_.is_floor(self_, tile) && tile != world_.player(); }
  bool has_room(Tile tile) { return is_free_floor(tile) && !world_.has_obstacle(self_, tile); }

  void move(Direction way, bool forced) {
    locals_[moved_local] = 0;
    if (way == Direction::none) return;
    const Tile to = place() + step_of(way);
    if (forced ? is_free_floor(to) : has_room(to)) go_to(to);
  }

  void go_to(Tile tile) {
    if (self_.variant->heavy) world_.disturb(self_, place());
    world_.place(self_, tile);
    if (self_.variant->heavy || self_.variant->is_sensor()) world_.disturb(self_, tile);
    locals_[moved_local] = 1;
  }

  void speak(const Term& term) {
    const Object& object = *self_.object;
    if (term.op == Op::remember) return world_.remember(self_);
    if (term.op != Op::say) {
      const std::string text = filled(object.type->texts[term.value], object, values_of(world_, self_));
      return term.op == Op::tell ? world_.tell(self_, text) : world_.say(self_, text);
    }
    const FieldValue& value = object.value(object.type->fields[term.value]);
    if (const auto* text = std::get_if<std::string>(&value)) return world_.say(self_, *text);
    for (const std::string& line : std::get<std::vector<std::string>>(value)) world_.say(self_, line);
  }

  World& world_;
  const Instance& self_;
  Direction step_;
  bool pushed_;
  bool vanished_ = false;
  std::array<int, max_locals> locals_{};
};

/// Runs a hook, unless the object is hidden or gone.
template <class World>
void run_hook(World& world, const Instance& self, Hook hook, Direction step = Direction::none) {
  if (self.on(hook) && is_present(world, self)) RuleRun(world, self, step).run(self.on(hook));
}

/// Whether a player who comes onto one of its tiles has to do with it. If so it is asked whether it refuses,
/// and then touched: each refuser gets Hook::bumped, or if there is none, all get Hook::stepped.
template <class World>
bool meets(World& world, const Instance& self, const Move& move) {
  if (!self.variant->touchable || (move.sent && self.on(Hook::stepped).effects.sends())) return false;
  return !area_now(world, self).contains(move.from) && is_present(world, self);
}

template <class World>
bool refuses(World& world, const Instance& self, const Move& move) {
  return RuleRun(world, self, move.way).holds(self.on(Hook::refuses));
}

/// For an instance on the tile that the player has come from.
template <class World>
void be_left(World& world, const Instance& self, const Move& move) {
  if (self.on(Hook::left) && !area_now(world, self).contains(move.to)) {
    run_hook(world, self, Hook::left, move.way);
  }
}

/// For an instance on the tile that the player starts on.
template <class World>
void greet(World& world, const Instance& self) {
  if (self.variant->greets) run_hook(world, self, Hook::stepped);
}

template <class World>
bool is_obstacle(World& world, const Instance& self, bool pushed) {
  const Program& test = self.on(Hook::obstacle);
  return test && is_present(world, self) && RuleRun(world, self, Direction::none, pushed).holds(test);
}

template <class World>
bool is_load(World& world, const Instance& self) {
  return self.variant->heavy && is_present(world, self);
}

template <class World>
void be_swallowed(World& world, const Instance& self) {
  if (!is_load(world, self)) return;
  RuleRun(world, self).vanish();
  world.removed(self);
}

/// How a sensor must change.
enum class Shift : std::uint8_t { none, up, down };

template <class World>
Shift weigh(World& world, const Instance& self) {
  if (!self.variant->is_sensor() || !is_present(world, self)) return Shift::none;
  const bool loaded = RuleRun(world, self).holds(self.on(Hook::pressed_when));
  if (loaded == (variable_of(world, self, down_variable) != 0)) return Shift::none;
  return loaded ? Shift::down : Shift::up;
}

template <class World>
void shift(World& world, const Instance& self, Shift how) {
  if (!is_present(world, self)) return;
  world.set(self.variable(down_variable), how == Shift::down ? 1 : 0);
  const bool reads_itself = (self.on(Hook::pressed_when).effects.reads >> down_variable & 1U) != 0;
  if (reads_itself) world.disturb(self, area_now(world, self).corner());
  run_hook(world, self, how == Shift::down ? Hook::pressed : Hook::released);
}

template <class World>
bool is_listening(World& world, const Instance& self, const Wire& wire) {
  return (wire.spent == no_variable || world.get(wire.spent) == 0) && !is_gone(world, self);
}

/// One delivery to an `on` entry that is listening. An object hears `game.tick` in Hook::ticked before these.
template <class World>
void hear(World& world, const Instance& self, const Wire& wire) {
  if (wire.spent != no_variable) world.set(wire.spent, 1);
  if constexpr (World::speaks) {
    if (!wire.reaction->say.empty()) world.say(self, wire.reaction->say);
  }
  if (wire.action < 0 || !self.variant->actions[wire.action]) return;
  if (wire.needs_showing && variable_of(world, self, hidden_variable) != 0) return;
  RuleRun(world, self).run(self.variant->actions[wire.action]);
}

}  // namespace waydown::play
