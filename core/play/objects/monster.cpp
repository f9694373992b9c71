#include <cstdlib>
#include <utility>

#include "core/play/rules/parts.hpp"
#include "core/play/rules/turn.hpp"

namespace waydown::play {
namespace {

void declare_monster(Actor& monster, const Level& level) {
  const Object& object = *monster.object;
  const bool patrols = object.strategy == Strategy::patrol && !object.route.empty();
  monster.moves = patrols || object.strategy == Strategy::chase;
  if (!monster.moves) return;
  monster.x = Variable::up_to(level.width - 1, object.place->x);
  monster.y = Variable::up_to(level.height - 1, object.place->y);
  if (patrols) monster.count = Variable::up_to(object.route.size() - 1);
}

bool try_step(Context& game, const Actor& monster, Tile step) {
  const Tile to = game.place_of(monster) + step;
  if (step == Tile{} || !game.has_room(monster, to)) return false;
  game.set(monster.x, to.x);
  game.set(monster.y, to.y);
  game.moved(monster);
  return true;
}

void patrol(Context& game, const Actor& monster) {
  const std::string& route = monster.object->route;
  const int next = game.get(monster.count);
  if (route[next] != 'W' && !try_step(game, monster, step_of(route[next]))) return;
  game.set(monster.count, next + 1 == static_cast<int>(route.size()) ? 0 : next + 1);
}

void chase(Context& game, const Actor& monster) {
  const auto sign = [](int n) { return n > 0 ? 1 : n < 0 ? -1 : 0; };
  const Tile gap = game.player() - game.place_of(monster);
  if (std::abs(gap.x) + std::abs(gap.y) > monster.object->sight) return;
  Tile first{sign(gap.x), 0};
  Tile second{0, sign(gap.y)};
  if (std::abs(gap.y) > std::abs(gap.x)) std::swap(first, second);
  if (!try_step(game, monster, first)) try_step(game, monster, second);
}

void move_monster(Context& game, const Actor& monster) {
  if (game.is(monster.hidden)) return;
  if (monster.object->strategy == Strategy::patrol) {
    patrol(game, monster);
  } else {
    chase(game, monster);
  }
}

std::string describe_monster(const Context& /*game*/, const Actor& monster) {
  if (!monster.moves) return parts::called(monster, "a monster");
  const bool chases = monster.object->strategy == Strategy::chase;
  return parts::called(monster, chases ? "a monster on the hunt" : "a monster on patrol");
}

}  // namespace

const Conduct monster_conduct{
    .site = std::source_location::current(),
    .declare = declare_monster,
    .refuses = parts::always,
    .stops_monsters = parts::always,
    .bumped = parts::stack<parts::fire>,
    .ticked = move_monster,
    .describe = describe_monster,
};

}  // namespace waydown::play
