#include "core/play/rules/parts.hpp"

namespace waydown::play {
namespace {

bool win_level(Context& game, const Actor& way) {
  game.win(way);
  return true;
}

void rattle_way_down(Context& game, const Actor& way) {
  game.tell(way, "The way down needs the {} key.", way.object->key);
}

std::string describe_way_down(const Context& /*game*/, const Actor& way) {
  return parts::called(way, "the way down" + parts::lock_of(way));
}

}  // namespace

const Conduct waydown_conduct{
    .site = std::source_location::current(),
    .refuses = parts::lacks_key,
    .stops_monsters = parts::always,
    .stepped = parts::stack<win_level, parts::fire>,
    .bumped = rattle_way_down,
    .triggered = parts::stack<win_level, parts::fire>,
    .describe = describe_way_down,
};

}  // namespace waydown::play
