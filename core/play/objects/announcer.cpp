#include "core/play/rules/parts.hpp"

namespace waydown::play {
namespace {

constexpr Conduct::Act announce =
    parts::stack<parts::one_shot, parts::remember_for_history, parts::speak, parts::fire>;

void declare_announcer(Actor& announcer, const Level& level) {
  parts::declare_once(announcer, level);
  announcer.remembered = Variable::up_to(level.objects.size());
}

}  // namespace

// Its ring is the area of its subscription to steps, so it fires on the way in from any side.
const Conduct announcer_conduct{
    .site = std::source_location::current(),
    .declare = declare_announcer,
    .stepped = announce,
    .triggered = announce,
    .greets = true,
};

void recall(Context& game, const Actor& announcer) { parts::speak(game, announcer); }

}  // namespace waydown::play
