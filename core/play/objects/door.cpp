#include "core/play/rules/parts.hpp"

namespace waydown::play {
namespace {

void declare_door(Actor& door, const Level& /*level*/) { door.on = Variable::flag(door.object->open); }

bool door_is_closed(Context& game, const Actor& door) { return !game.is(door.on); }

bool door_refuses(Context& game, const Actor& door) {
  return door_is_closed(game, door) && (door.needs == no_color || parts::lacks_key(game, door));
}

bool unlock_door(Context& game, const Actor& door) {
  game.set(door.on, 1);
  game.spend_key(door, door.needs);
  game.tell(door, "You unlock the door with the {} key.", door.object->key);
  return true;
}

void rattle_door(Context& game, const Actor& door) {
  game.tell(door, door.needs == no_color ? "The door is shut." : "The door needs the {} key.",
            door.object->key);
}

void door_obeys(Context& game, const Actor& door, Verb verb) {
  const bool open = verb == Verb::toggle ? door_is_closed(game, door) : verb == Verb::open;
  game.set(door.on, open ? 1 : 0);
}

std::string describe_door(const Context& game, const Actor& door) {
  return parts::called(door, game.is(door.on) ? "an open door" : "a closed door" + parts::lock_of(door));
}

}  // namespace

const Conduct door_conduct{
    .site = std::source_location::current(),
    .declare = declare_door,
    .refuses = door_refuses,
    .stops_monsters = door_is_closed,
    .stepped = parts::stack<door_is_closed, unlock_door, parts::fire>,
    .bumped = rattle_door,
    .obey = door_obeys,
    .describe = describe_door,
};

}  // namespace waydown::play
