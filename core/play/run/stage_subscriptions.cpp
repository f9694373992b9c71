#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <utility>

#include "core/level/vocabulary.hpp"
#include "core/play/run/stage.hpp"

// What the objects listen to. It all follows from the state, so a restored level subscribes just as it was.
namespace waydown::play {
namespace {

/// The type's name as a class: "Door".
std::string class_name_of(ObjectType type) {
  std::string name(name_of(type));
  name[0] = static_cast<char>(name[0] - 'a' + 'A');
  return name;
}

std::string bearing_of(Tile gap) {
  const std::string across = fmt::format("{} {}", std::abs(gap.x), gap.x < 0 ? "left" : "right");
  const std::string along = fmt::format("{} {}", std::abs(gap.y), gap.y < 0 ? "up" : "down");
  if (gap.x == 0) return gap.y == 0 ? "Here" : along;
  return gap.y == 0 ? across : across + ", " + along;
}

}  // namespace

void Stage::subscribe(const Actor& actor) {
  const Object& object = *actor.object;
  presences_[actor.index].owner =
      channel_.bus.add_owner({.name = object.id,
                              .class_name = class_name_of(object.type),
                              .scope = venue_.scope,
                              .ref = object.id,
                              .at = actor.placed() ? std::optional(to_spot(place_of(actor))) : std::nullopt});
  if (actor.placed()) {
    listen(actor, channel_.draw, [this, &actor] { draw(actor); }, {.handler = "draw"});
    subscribe_to_player(actor);
  }
  if (actor.conduct->stops_monsters != nullptr && actor.placed()) {
    listen_around(actor, 0, channel_.stops_monster, "stop monster",
                  [this, &actor](const Event& asked) { asked.answer(stops_monster(*this, actor)); });
  }
  if (actor.moves) {
    const auto move = [this, &actor] {
      actor.conduct->ticked(*this, actor);
      redraw(actor);
    };
    listen(actor, channel_.tick, move, {.handler = "move"});
  }
  for (const Wire& wire : cast_.wires_of(actor)) {
    if (is_listening(*this, actor, wire)) subscribe_wire(actor, wire);
  }
  if (is(actor.remembered)) subscribe_to_history(actor);
}

void Stage::subscribe_to_player(const Actor& actor) {
  const Conduct& conduct = *actor.conduct;
  if (conduct.refuses != nullptr) {
    listen_around(actor, 0, channel_.refuses, "refuse", [this, &actor](const Event& move) {
      move.answer(is_met(actor, move) && refuses_player(*this, actor));
    });
    listen_around(actor, 0, channel_.bump, "bumped", [this, &actor](const Event& move) {
      if (is_met(actor, move) && refuses_player(*this, actor)) actor.conduct->bumped(*this, actor);
      redraw(actor);
    });
  }
  if (conduct.stepped != nullptr) {
    listen_around(actor, 0, channel_.step, "stepped on", [this, &actor](const Event& move) {
      if (is_met(actor, move)) actor.conduct->stepped(*this, actor);
      redraw(actor);
    });
  }
  if (conduct.greets) {
    listen_around(actor, 0, channel_.greet, "greet", [this, &actor] {
      greet(*this, actor);
      redraw(actor);
    });
  }
  if (conduct.describe != nullptr) {
    listen_around(actor, query_reach, channel_.describe, "describe", [this, &actor] { describe(actor); });
  }
}

void Stage::subscribe_wire(const Actor& actor, const Wire& wire) {
  const auto deliver = [this, &wire] {
    const Actor& hearer = cast_.actors[wire.actor];
    channel_.count_delivery();
    hear(*this, hearer, wire);
    redraw(hearer);
  };
  const std::string name = fmt::format("on[{}] {}", wire.reaction - actor.object->on.data(),
                                       wire.verb == Verb::none ? "say" : name_of(wire.verb));
  listen(actor, topics_[wire.topic], deliver, {.handler = name, .once = wire.reaction->once});
}

void Stage::subscribe_to_history(const Actor& announcer) {
  const auto repeat = [this, &announcer] {
    if (get(announcer.remembered) > 1) {
      enqueue(announcer, channel_.say, {{"text", "---"}, {"level", venue_.index}, {"divider", true}});
    }
    recall(*this, announcer);
  };
  // The rank keeps the order of first firing, also when a restored level subscribes in file order.
  const std::int64_t rank = (static_cast<std::int64_t>(venue_.index) << 32) + get(announcer.remembered);
  listen(announcer, channel_.history, repeat, {.handler = "recall", .rank = rank});
}

Subscription Stage::listen(const Actor& actor, Topic topic, Handler handler, SubscribeOptions options) {
  options.owner = presences_[actor.index].owner;
  return channel_.bus.subscribe(topic, std::move(handler), options, site_at(actor.conduct->site));
}

void Stage::listen_around(const Actor& actor, int reach, Topic topic, std::string_view name,
                          Handler handler) {
  const Subscription subscription =
      listen(actor, topic, std::move(handler), {.handler = name, .area = area_around(actor, reach)});
  if (actor.moves) presences_[actor.index].followers.push_back({subscription, reach});
}

Area Stage::area_around(const Actor& actor, int reach) const {
  const Rect area = area_of(actor);
  return {area.x - reach, area.y - reach, area.w + 2 * reach, area.h + 2 * reach};
}

bool Stage::is_met(const Actor& actor, const Event& move) const {
  return meets(*this, actor,
               {static_cast<int>(move.payload["from_x"].integer()),
                static_cast<int>(move.payload["from_y"].integer())});
}

void Stage::describe(const Actor& actor) {
  const std::string what = is_present(*this, actor) ? actor.conduct->describe(*this, actor) : "";
  if (what.empty()) return;
  const Rect area = area_of(actor);
  const Tile here = player();
  const Tile nearest{std::clamp(here.x, area.x, area.x + area.w - 1),
                     std::clamp(here.y, area.y, area.y + area.h - 1)};
  tell(actor, "{}.", bearing_of(nearest - here) + ": " + what);
}

}  // namespace waydown::play
