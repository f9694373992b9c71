#include <string>

#include "core/level/layout.hpp"
#include "core/play/run/level_run.hpp"

namespace waydown::play {

void subscribe_map(const LevelRun& run) {
  Channel& channel = run.channel;
  const Owner owner = channel.bus.add_owner({.name = "map", .class_name = "Map", .scope = run.scope});
  const auto listen = [&](Topic topic, std::string_view name, Handler handler) {
    channel.bus.subscribe(topic, std::move(handler), {.owner = owner, .handler = name}, site_at());
  };
  listen(channel.draw, "draw", [run, owner] {
    run.scene.maps.push_back({run.index, run.channel.bus.trace_id(owner)});
  });
  listen(channel.is_floor, "look at floor", [floor = Floor(run.level)](const Event& asked) {
    asked.answer(floor.is_floor(to_tile(*asked.at)));
  });
  listen(channel.describe, "describe", [run, owner](const Event& query) {
    std::string text = "You are in a passage.";
    for (const Room& room : run.level.rooms) {
      if (room.area.contains(to_tile(*query.at))) text = "You are in the room '" + room.id + "'.";
    }
    run.channel.bus.enqueue(run.channel.say, {{"text", text}, {"level", run.index}}, {.sender = owner});
  });
}

}  // namespace waydown::play
