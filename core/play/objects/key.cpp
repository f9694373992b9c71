#include "core/play/rules/parts.hpp"

namespace waydown::play {
namespace {

bool hand_over_key(Context& game, const Actor& key) {
  game.give_key(key, key.gives, key.object->kept);
  game.tell(key, "You found the {} key.", key.object->color);
  return true;
}

std::string describe_key(const Context& /*game*/, const Actor& key) {
  return parts::called(key, "the " + key.object->color + " key");
}

}  // namespace

const Conduct key_conduct{
    .site = std::source_location::current(),
    .declare = parts::declare_takeable,
    .stepped = parts::stack<hand_over_key, parts::fire, parts::vanish>,
    .describe = describe_key,
};

}  // namespace waydown::play
