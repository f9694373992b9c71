#include "core/play/run/live_objects.hpp"

#include "core/level/prefetch.hpp"

// What the rules do, as events and questions. subscriptions.cpp has what they listen to.
namespace waydown::play {

LiveObjects::LiveObjects(const LevelRun& run, const std::vector<int>& state)
    : run_(run),
      channel_(run.channel),
      compiled_(run.level),
      topics_(compiled_.topics.size()),
      presences_(compiled_.instances.size()) {
  values_.reserve(compiled_.variables.size());
  for (const VariableRange& variable : compiled_.variables) values_.push_back(variable.first);
  for (const Instance& each : compiled_.instances) presences_[each.index].place = each.home.corner();
  if (!state.empty()) restore(state);
  for (TopicId id = no_topic + 1; id < topics_.size(); ++id)
    topics_[id] = channel_.bus.topic(compiled_.topics[id]);
  constexpr std::size_t usual_subscriptions = 4;  // to draw, to describe, and two for its rules
  detail::expect_subscriptions(channel_.bus, usual_subscriptions * compiled_.instances.size());
  for (const Instance& each : compiled_.instances) {
    prefetch_after(run.level.objects, each.index);
    if (!is_gone(*this, each)) subscribe(each);
  }
}

std::vector<int> LiveObjects::state() const {
  std::vector<int> state = values_;
  for (const Instance& each : compiled_.instances) {
    const Presence& presence = presences_[each.index];
    if (each.moves()) state.insert(state.end(), {presence.place.x, presence.place.y});
    if (each.variant->history_field >= 0) state.push_back(presence.remembered);
  }
  state.push_back(history_length_);
  return state;
}

void LiveObjects::restore(const std::vector<int>& state) {
  auto next = state.begin();
  for (int& value : values_) value = *next++;
  for (const Instance& each : compiled_.instances) {
    Presence& presence = presences_[each.index];
    if (each.moves()) presence.place = {*next++, *next++};
    if (each.variant->history_field >= 0) presence.remembered = *next++;
  }
  history_length_ = *next;
}

void LiveObjects::remove_objects() {
  for (const Instance& each : compiled_.instances) {
    if (!is_gone(*this, each)) removed(each);
  }
}

void LiveObjects::report_touches(const Move& move, bool refused) {
  for (const Instance& each : compiled_.instances) {
    if (!each.placed() || !area_now(*this, each).contains(move.to) || !meets(*this, each, move)) continue;
    if (!refused || presences_[each.index].refused) run_.on_deed(Deed::touched, *each.object);
  }
}

PublishOptions LiveObjects::from(const Instance& sender, Tile at) const {
  return {.sender = presences_[sender.index].owner, .at = to_spot(at)};
}

void LiveObjects::enqueue(const Instance& sender, Topic topic, Payload payload) {
  channel_.bus.enqueue(topic, payload, from(sender));
}

void LiveObjects::place(const Instance& self, Tile tile) {
  presences_[self.index].place = tile;
  for (const Follower& follower : presences_[self.index].followers) {
    channel_.bus.move(follower.subscription, area_around(self, follower.reach));
  }
}

bool LiveObjects::is_floor(const Instance& self, Tile tile) {
  // A larger level's map may answer for a ghost, which keeps within its own.
  return run_.level.bounds().contains(tile) &&
         anyone_says_yes(channel_.bus, channel_.is_floor, {}, from(self, tile));
}

bool LiveObjects::has_obstacle(const Instance& self, Tile tile) {
  if (!self.variant->heavy)
    return anyone_says_yes(channel_.bus, channel_.stops_monster, {}, from(self, tile));
  return anyone_says_yes(channel_.bus, channel_.stops_monster, {{"pushed", true}}, from(self, tile));
}

bool LiveObjects::has_load(const Instance& self, Tile tile) {
  return anyone_says_yes(channel_.bus, channel_.is_load, {}, from(self, tile));
}

void LiveObjects::swallow(const Instance& self, Tile tile) {
  channel_.bus.ask(channel_.swallow, {}, from(self, tile));
}

int LiveObjects::count(const Instance& self, ItemId item) {
  return first_number(channel_.bus, channel_.holds_key, {{"color", compiled_.items[item]}}, from(self));
}

void LiveObjects::give(const Instance& self, ItemId item, bool kept) {
  channel_.bus.ask(channel_.key_found,
                   {{"color", compiled_.items[item]}, {"kept", kept}, {"most", compiled_.most_carried}},
                   from(self));
}

void LiveObjects::spend(const Instance& self, ItemId item) {
  channel_.bus.ask(channel_.key_used, {{"color", compiled_.items[item]}}, from(self));
}

int LiveObjects::treasure(const Instance& self) {
  return first_number(channel_.bus, channel_.treasure_found, {}, from(self));
}

void LiveObjects::add_treasure(const Instance& self, int amount) {
  channel_.bus.ask(channel_.treasure_found, {{"amount", amount}, {"most", compiled_.most_carried}},
                   from(self));
}

int LiveObjects::health(const Instance& self) {
  return first_number(channel_.bus, channel_.health, {}, from(self));
}

void LiveObjects::add_health(const Instance& self, int amount) {
  channel_.bus.ask(channel_.health, {{"amount", amount}}, from(self));
}

void LiveObjects::send(const Instance& self, Tile tile, Direction way) {
  channel_.bus.ask(channel_.send, {{"way", static_cast<int>(way)}}, from(self, tile));
}

void LiveObjects::disturb(const Instance& self, Tile tile) {
  if (!compiled_.sensors.empty()) channel_.bus.ask(channel_.disturb, {}, from(self, tile));
}

void LiveObjects::removed(const Instance& self) { channel_.bus.remove_owner(presences_[self.index].owner); }

void LiveObjects::say(const Instance& self, std::string_view text) {
  if (!channel_.may_say(text)) return;
  enqueue(self, channel_.say, {{"text", text}, {"source", self.object->id}, {"level", run_.index}});
}

void LiveObjects::tell(const Instance& self, std::string_view text) {
  if (channel_.may_say(text)) enqueue(self, channel_.say, {{"text", text}, {"level", run_.index}});
}

void LiveObjects::remember(const Instance& self) {
  if (presences_[self.index].remembered != 0) return;
  presences_[self.index].remembered = ++history_length_;
  subscribe_to_history(self);
}

Figure LiveObjects::figure_of(const Instance& self) {
  const VariableValues values = values_of(*this, self);
  return {.object = self.object,
          .level = run_.index,
          .index = self.index,
          .area = area_now(*this, self),
          .hidden = values[hidden_variable] != 0,
          .gone = values[gone_variable] != 0,
          .values = values};
}

void LiveObjects::draw(const Instance& self) {
  Presence& presence = presences_[self.index];
  presence.figure = static_cast<std::uint32_t>(run_.scene.figures.size());
  run_.scene.figures.push_back(figure_of(self));
  run_.scene.figures.back().trace_id = channel_.bus.trace_id(presence.owner);
}

void LiveObjects::redraw(const Instance& self) {
  const std::uint32_t index = presences_[self.index].figure;
  if (index == not_drawn) return;
  Figure& drawn = run_.scene.figures[index];
  Figure now = figure_of(self);
  now.trace_id = drawn.trace_id;
  if (now == drawn) return;
  drawn = now;
  run_.scene.changes.push_back(index);
}

}  // namespace waydown::play
