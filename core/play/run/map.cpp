#include <string>

#include "core/level/layout.hpp"
#include "core/play/run/venue.hpp"

namespace waydown::play {

void subscribe_map(const Venue& venue) {
  Channel& channel = venue.channel;
  const Owner owner = channel.bus.add_owner({.name = "map", .class_name = "Map", .scope = venue.scope});
  const auto listen = [&](Topic topic, std::string_view name, Handler handler) {
    channel.bus.subscribe(topic, std::move(handler), {.owner = owner, .handler = name}, site_at());
  };
  listen(channel.draw, "draw", [venue, owner] {
    venue.scene.maps.push_back({venue.index, venue.channel.bus.trace_id(owner)});
  });
  listen(channel.is_floor, "look at floor", [floor = Floor(venue.level)](const Event& asked) {
    asked.answer(floor.is_floor(to_tile(*asked.at)));
  });
  listen(channel.describe, "describe", [venue, owner](const Event& query) {
    std::string text = "You are in a passage.";
    for (const Room& room : venue.level.rooms) {
      if (room.area.contains(to_tile(*query.at))) text = "You are in the room '" + room.id + "'.";
    }
    venue.channel.bus.enqueue(venue.channel.say, {{"text", text}, {"level", venue.index}}, {.sender = owner});
  });
}

}  // namespace waydown::play
