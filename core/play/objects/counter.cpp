#include "core/play/rules/parts.hpp"

namespace waydown::play {
namespace {

void declare_counter(Actor& counter, const Level& level) {
  parts::declare_once(counter, level);
  counter.count = Variable::up_to(counter.object->count - 1);
}

bool reaches_count(Context& game, const Actor& counter) {
  if (game.is(counter.spent)) return false;
  const int tally = game.get(counter.count) + 1;
  const bool full = tally == counter.object->count;
  game.set(counter.count, full ? 0 : tally);
  return full;
}

void counter_obeys(Context& game, const Actor& counter, Verb verb) {
  const int tally = game.get(counter.count);
  game.set(counter.count, verb == Verb::decrement && tally > 0 ? tally - 1 : 0);
}

std::string describe_counter(const Context& game, const Actor& counter) {
  if (game.is(counter.spent)) return parts::called(counter, "a full counter");
  return parts::called(counter, "a counter at " + std::to_string(game.get(counter.count)) + " of " +
                                    std::to_string(counter.object->count));
}

}  // namespace

const Conduct counter_conduct{
    .site = std::source_location::current(),
    .declare = declare_counter,
    .triggered = parts::stack<reaches_count, parts::one_shot, parts::fire>,
    .obey = counter_obeys,
    .describe = describe_counter,
};

}  // namespace waydown::play
