#include "core/play/run/channel.hpp"

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "core/play/rules/turn.hpp"

namespace waydown::play {

Channel::Channel(const std::optional<Recorder>& recorder)
    : draw(bus.topic("game.draw")),
      is_floor(bus.topic("game.is_floor")),
      refuses(bus.topic("game.refuses")),
      stops_monster(bus.topic("game.stops_monster")),
      is_load(bus.topic("game.is_load")),
      weigh(bus.topic("game.weigh")),
      holds_key(bus.topic("game.holds_key")),
      key_found(bus.topic("game.key_found")),
      key_used(bus.topic("game.key_used")),
      treasure_found(bus.topic("game.treasure_found")),
      health(bus.topic("game.health")),
      send(bus.topic("game.send")),
      disturb(bus.topic("game.disturb")),
      shift(bus.topic("game.shift")),
      swallow(bus.topic("game.swallow")),
      level_started(bus.topic("game.level_started")),
      level_ended(bus.topic("game.level_ended")),
      tick(bus.topic("game.tick")),
      greet(bus.topic("game.greet")),
      leave(bus.topic("game.leave")),
      step(bus.topic("game.step")),
      bump(bus.topic("game.bump")),
      won(bus.topic("game.won")),
      say(bus.topic("game.say")),
      press(bus.topic("game.press")),
      history(bus.topic("game.history")),
      describe(bus.topic("game.describe")) {
  // The rules count deliveries to `on` entries, not events.
  bus.set_event_limit(SIZE_MAX);
  if (recorder) bus.record(*recorder);
}

void Channel::count_delivery() {
  if (++deliveries == max_deliveries + 1) bus.break_loop();
}

bool Channel::may_say(std::string_view text) {
  constexpr std::size_t most_bytes = std::size_t{256} << 20;
  constexpr std::size_t bytes_around_a_line = 128;
  if (bytes_said <= most_bytes) bytes_said += text.size() + bytes_around_a_line;
  return bytes_said <= most_bytes;
}

Site site_at(const std::source_location& where) {
  Site site(where);
  const std::size_t root = site.file.rfind("core/play/");
  if (root != std::string_view::npos) site.file.remove_prefix(root);
  return site;
}

Move move_of(const Event& event) {
  const auto number = [&](std::string_view name) { return static_cast<int>(event.payload[name].integer()); };
  return {{number("from_x"), number("from_y")},
          to_tile(*event.at),
          static_cast<Direction>(number("way")),
          event.payload["sent"].flag()};
}

int first_number(Bus& bus, Topic question, Payload payload, const PublishOptions& options) {
  const std::vector<Answer> answers = bus.ask(question, payload, options);
  return answers.empty() ? 0 : static_cast<int>(answers.front().value().integer());
}

bool anyone_says_yes(Bus& bus, Topic question, Payload payload, const PublishOptions& options) {
  return std::ranges::any_of(bus.ask(question, payload, options),
                             [](const Answer& answer) { return answer.value().flag(); });
}

}  // namespace waydown::play
