#include "core/play/rules/parts.hpp"

namespace waydown::play {
namespace {

bool hand_over_treasure(Context& game, const Actor& treasure) {
  game.give_treasure(treasure);
  game.tell(treasure, "You found a treasure.", {});
  return true;
}

std::string describe_treasure(const Context& /*game*/, const Actor& treasure) {
  return parts::called(treasure, "a treasure");
}

}  // namespace

const Conduct treasure_conduct{
    .site = std::source_location::current(),
    .declare = parts::declare_takeable,
    .stepped = parts::stack<hand_over_treasure, parts::fire, parts::vanish>,
    .describe = describe_treasure,
};

}  // namespace waydown::play
