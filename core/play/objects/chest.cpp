#include "core/play/rules/parts.hpp"

namespace waydown::play {
namespace {

void declare_chest(Actor& chest, const Level& /*level*/) { chest.spent = Variable::flag(); }

bool chest_yields(Context& game, const Actor& chest) {
  if (game.is(chest.spent) || !parts::lacks_key(game, chest)) return true;
  game.tell(chest, "The chest needs the {} key.", chest.object->key);
  return false;
}

bool empty_chest(Context& game, const Actor& chest) {
  if (chest.needs != no_color) game.spend_key(chest, chest.needs);
  if (chest.gives == no_color) {
    game.give_treasure(chest);
    game.tell(chest, "The chest holds a treasure.", {});
  } else {
    game.give_key(chest, chest.gives, false);
    game.tell(chest, "The chest holds the {} key.", chest.object->gives);
  }
  return true;
}

std::string describe_chest(const Context& game, const Actor& chest) {
  return parts::called(chest, game.is(chest.spent) ? "an empty chest" : "a chest" + parts::lock_of(chest));
}

}  // namespace

const Conduct chest_conduct{
    .site = std::source_location::current(),
    .declare = declare_chest,
    .refuses = parts::always,
    .stops_monsters = parts::always,
    .bumped = parts::stack<chest_yields, parts::one_shot, empty_chest, parts::fire>,
    .describe = describe_chest,
};

}  // namespace waydown::play
