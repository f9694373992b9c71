#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <utility>

#include "core/play/run/live_objects.hpp"

// What the objects listen to. It all follows from the state, so a restored level subscribes just as it was.
namespace waydown::play {
namespace {

/// The type's name as a class: "Door".
std::string class_name_of(const Type& type) {
  std::string name = type.name;
  if (name[0] >= 'a' && name[0] <= 'z') name[0] = static_cast<char>(name[0] - 'a' + 'A');
  return name;
}

std::string bearing_of(Tile gap) {
  const std::string across = fmt::format("{} {}", std::abs(gap.x), gap.x < 0 ? "left" : "right");
  const std::string along = fmt::format("{} {}", std::abs(gap.y), gap.y < 0 ? "up" : "down");
  if (gap.x == 0) return gap.y == 0 ? "Here" : along;
  return gap.y == 0 ? across : across + ", " + along;
}

const SourceLine& site_of(const Instance& self, Hook hook) { return self.object->type->rules(hook).site; }

}  // namespace

void LiveObjects::subscribe(const Instance& self) {
  const Object& object = *self.object;
  presences_[self.index].owner =
      channel_.bus.add_owner({.name = object.id,
                              .class_name = class_name_of(*object.type),
                              .scope = run_.scope,
                              .ref = object.id,
                              .at = self.placed() ? std::optional(to_spot(place_of(self))) : std::nullopt});
  if (self.placed()) {
    listen(
        self, channel_.draw, [this, &self] { draw(self); }, {.handler = "draw"}, object.type->site);
    subscribe_to_player(self);
    subscribe_to_neighbours(self);
  }
  if (self.on(Hook::ticked)) {
    const auto tick = [this, &self] {
      run_hook(*this, self, Hook::ticked);
      redraw(self);
    };
    listen(self, channel_.tick, tick, {.handler = self.moves() ? "move" : "tick"},
           site_of(self, Hook::ticked));
  }
  for (const Wire& wire : compiled_.wires_of(self)) {
    if (is_listening(*this, self, wire)) subscribe_wire(self, wire);
  }
  if (presences_[self.index].remembered != 0) subscribe_to_history(self);
}

void LiveObjects::subscribe_to_player(const Instance& self) {
  const auto on = [&](Hook hook, Topic topic, std::string_view name, auto handler) {
    if (self.on(hook)) listen_around(self, 0, topic, name, site_of(self, hook), handler);
  };
  on(Hook::refuses, channel_.refuses, "refuse", [this, &self](const Event& asked) {
    const Move move = move_of(asked);
    asked.answer(presences_[self.index].refused = meets(*this, self, move) && refuses(*this, self, move));
  });
  on(Hook::bumped, channel_.bump, "bumped", [this, &self](const Event& event) {
    if (presences_[self.index].refused) run_hook(*this, self, Hook::bumped, move_of(event).way);
    redraw(self);
  });
  on(Hook::left, channel_.leave, "left", [this, &self](const Event& event) {
    const Move back = move_of(event);
    be_left(*this, self, {back.to, back.from, back.way, back.sent});
    redraw(self);
  });
  on(Hook::stepped, channel_.step, "stepped on", [this, &self](const Event& event) {
    if (const Move move = move_of(event); meets(*this, self, move))
      run_hook(*this, self, Hook::stepped, move.way);
    redraw(self);
  });
  if (self.variant->greets) {
    on(Hook::stepped, channel_.greet, "greet", [this, &self] {
      greet(*this, self);
      redraw(self);
    });
  }
  if (const Type& type = *self.object->type; !type.describe.empty()) {
    listen_around(self, query_reach, channel_.describe, "describe", type.describe_site,
                  [this, &self] { describe(self); });
  }
}

void LiveObjects::subscribe_to_neighbours(const Instance& self) {
  const SourceLine& site = self.object->type->site;
  if (self.on(Hook::obstacle)) {
    listen_around(self, 0, channel_.stops_monster, "stop monster", site_of(self, Hook::obstacle),
                  [this, &self](const Event& asked) {
                    asked.answer(is_obstacle(*this, self, asked.payload["pushed"].flag()));
                  });
  }
  if (self.variant->heavy) {
    listen_around(self, 0, channel_.is_load, "weigh down", site,
                  [this, &self](const Event& asked) { asked.answer(is_load(*this, self)); });
  }
  if (self.variant->heavy && compiled_.effects.uses(Op::swallow)) {
    listen_around(self, 0, channel_.swallow, "be swallowed", site, [this, &self](const Event& asked) {
      if (asked.sender != presences_[self.index].owner) be_swallowed(*this, self);
      redraw(self);
    });
  }
  if (!self.variant->is_sensor()) return;
  // The runner puts the answers in file order, and then calls each sensor by its number.
  const std::int64_t number = (static_cast<std::int64_t>(run_.index) << 32) + self.index + 1;
  listen_around(self, 0, channel_.weigh, "weigh", site_of(self, Hook::pressed_when),
                [this, &self, number](const Event& asked) {
                  const Shift how = weigh(*this, self);
                  if (how != Shift::none) asked.answer(how == Shift::down ? number : -number);
                });
  listen_around(self, 0, channel_.shift, "go up or down", site_of(self, Hook::pressed),
                [this, &self, number](const Event& told) {
                  if (told.payload["sensor"].integer() != number) return;
                  shift(*this, self, told.payload["down"].flag() ? Shift::down : Shift::up);
                  redraw(self);
                });
}

void LiveObjects::subscribe_wire(const Instance& self, const Wire& wire) {
  const auto deliver = [this, &wire] {
    const Instance& hearer = compiled_.instances[wire.instance];
    channel_.count_delivery();
    hear(*this, hearer, wire);
    redraw(hearer);
  };
  const Type& type = *self.object->type;
  const std::string name = fmt::format("on[{}] {}", wire.reaction - self.object->on.data(),
                                       wire.action < 0 ? "say" : wire.reaction->action);
  listen(self, topics_[wire.topic], deliver, {.handler = name, .once = wire.reaction->once},
         wire.action < 0 ? type.site : type.rules(type.actions[wire.action]).site);
}

void LiveObjects::subscribe_to_history(const Instance& self) {
  const auto repeat = [this, &self] {
    if (presences_[self.index].remembered > 1) {
      enqueue(self, channel_.say, {{"text", "---"}, {"level", run_.index}, {"divider", true}});
    }
    const FieldDefinition& field = self.object->type->fields[self.variant->history_field];
    for (const std::string& line : self.object->lines(field.name)) say(self, line);
  };
  // The rank keeps the order of first firing, also when a restored level subscribes in file order.
  const std::int64_t rank = (static_cast<std::int64_t>(run_.index) << 32) + presences_[self.index].remembered;
  listen(self, channel_.history, repeat, {.handler = "recall", .rank = rank}, site_of(self, Hook::stepped));
}

Subscription LiveObjects::listen(const Instance& self, Topic topic, Handler handler, SubscribeOptions options,
                                 const SourceLine& site) {
  options.owner = presences_[self.index].owner;
  return channel_.bus.subscribe(topic, std::move(handler), options,
                                Site(site.file, static_cast<std::uint32_t>(site.line)));
}

void LiveObjects::listen_around(const Instance& self, int reach, Topic topic, std::string_view name,
                                const SourceLine& site, Handler handler) {
  const Subscription subscription =
      listen(self, topic, std::move(handler), {.handler = name, .area = area_around(self, reach)}, site);
  if (self.moves()) presences_[self.index].followers.push_back({subscription, reach});
}

Area LiveObjects::area_around(const Instance& self, int reach) {
  const Rect area = area_now(*this, self);
  return {area.x - reach, area.y - reach, area.w + 2 * reach, area.h + 2 * reach};
}

void LiveObjects::describe(const Instance& self) {
  const std::string what =
      is_present(*this, self) ? description_of(*self.object, values_of(*this, self)) : "";
  if (what.empty()) return;
  const Rect area = area_now(*this, self);
  const Tile here = player();
  const Tile nearest{std::clamp(here.x, area.x, area.x + area.w - 1),
                     std::clamp(here.y, area.y, area.y + area.h - 1)};
  tell(self, bearing_of(nearest - here) + ": " + what + ".");
}

}  // namespace waydown::play
