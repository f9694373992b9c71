#include "core/play/run/level_run.hpp"

namespace waydown::play {

void subscribe_controls(const LevelRun& run) {
  Channel& channel = run.channel;
  const Owner owner =
      channel.bus.add_owner({.name = "controls", .class_name = "Controls", .scope = run.scope});
  const auto listen = [&](Topic topic, std::string_view name, Handler handler) {
    channel.bus.subscribe(topic, std::move(handler), {.owner = owner, .handler = name}, site_at());
  };
  listen(channel.draw, "draw", [run, owner] {
    run.scene.controls.push_back({run.index, run.channel.bus.trace_id(owner)});
  });
  listen(channel.press, "press", [&channel, owner](const Event& press) {
    if (press.payload["button"].text() == "history") {
      channel.bus.enqueue(channel.history, {}, {.sender = owner});
    } else {
      channel.bus.enqueue(channel.describe, {}, {.sender = owner, .at = press.at});
    }
  });
}

}  // namespace waydown::play
