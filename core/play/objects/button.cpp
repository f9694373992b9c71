#include "core/play/rules/parts.hpp"

namespace waydown::play {
namespace {

void declare_button(Actor& button, const Level& /*level*/) {
  if (button.object->mode == ButtonMode::once) button.spent = Variable::flag();
  if (button.object->mode == ButtonMode::toggle) button.on = Variable::flag();
}

/// Passes unless a lever goes back up. Other buttons have no `on` flag, so they always pass.
bool goes_down(Context& game, const Actor& button) {
  const bool was_down = game.is(button.on);
  game.set(button.on, was_down ? 0 : 1);
  if (was_down) game.publish(button, button.publishes_up);
  return !was_down;
}

std::string describe_button(const Context& game, const Actor& button) {
  if (button.object->mode == ButtonMode::toggle) {
    return parts::called(button, game.is(button.on) ? "a lever that is down" : "a lever that is up");
  }
  return parts::called(button, game.is(button.spent) ? "a pressed button" : "a button");
}

}  // namespace

const Conduct button_conduct{
    .site = std::source_location::current(),
    .declare = declare_button,
    .stepped = parts::stack<parts::one_shot, goes_down, parts::fire>,
    .triggered = parts::stack<parts::one_shot, goes_down, parts::fire>,
    .describe = describe_button,
};

}  // namespace waydown::play
