#include "core/play/run/stage.hpp"

#include <fmt/format.h>

#include <utility>

// What the rules do, as events and questions. stage_subscriptions.cpp has what they listen to.
namespace waydown::play {

Stage::Stage(const Venue& venue, std::vector<Word> state)
    : venue_(venue),
      channel_(venue.channel),
      cast_(venue.level),
      words_(std::move(state)),
      topics_(cast_.topics.size()),
      presences_(cast_.actors.size()) {
  Packer packer;
  cast_.pack(packer);
  words_.resize(packer.words());
  use_state(words_.data());
  for (TopicId id = no_topic + 1; id < topics_.size(); ++id)
    topics_[id] = channel_.bus.topic(cast_.topics[id]);
  for (const Actor& actor : cast_.actors) {
    if (!is(actor.gone)) subscribe(actor);
  }
}

void Stage::remove_objects() {
  for (const Actor& actor : cast_.actors) {
    if (!is(actor.gone)) removed(actor);
  }
}

bool Stage::player_holds(const Actor& asker, ColorId color) {
  return anyone_says_yes(channel_.bus, channel_.holds_key, {{"color", cast_.colors[color]}},
                         {.sender = presences_[asker.index].owner});
}

bool Stage::has_room(const Actor& monster, Tile tile) {
  // A larger level's map may answer for a ghost, whose variables only reach across its own.
  if (tile == player() || !venue_.level.bounds().contains(tile)) return false;
  const PublishOptions there{.sender = presences_[monster.index].owner, .at = to_spot(tile)};
  return anyone_says_yes(channel_.bus, channel_.is_floor, {}, there) &&
         !anyone_says_yes(channel_.bus, channel_.stops_monster, {}, there);
}

void Stage::enqueue(const Actor& sender, Topic topic, Payload payload) {
  channel_.bus.enqueue(topic, payload, {.sender = presences_[sender.index].owner});
}

void Stage::publish(const Actor& actor, TopicId topic) {
  if (topic != no_topic) enqueue(actor, topics_[topic]);
}

void Stage::give_key(const Actor& actor, ColorId color, bool kept) {
  enqueue(actor, channel_.key_found, {{"color", cast_.colors[color]}, {"kept", kept}});
}

void Stage::spend_key(const Actor& actor, ColorId color) {
  enqueue(actor, channel_.key_used, {{"color", cast_.colors[color]}});
}

void Stage::win(const Actor& actor) { enqueue(actor, channel_.won); }

void Stage::give_treasure(const Actor& actor) { enqueue(actor, channel_.treasure_found); }

void Stage::say(const Actor& actor, std::string_view text) {
  if (!channel_.may_say(text)) return;
  enqueue(actor, channel_.say, {{"text", text}, {"source", actor.object->id}, {"level", venue_.index}});
}

void Stage::tell(const Actor& actor, std::string_view pattern, std::string_view word) {
  enqueue(actor, channel_.say, {{"text", fmt::format(fmt::runtime(pattern), word)}, {"level", venue_.index}});
}

void Stage::remember(const Actor& announcer) {
  set(cast_.history_length, get(cast_.history_length) + 1);
  set(announcer.remembered, get(cast_.history_length));
  subscribe_to_history(announcer);
}

void Stage::moved(const Actor& actor) {
  for (const Follower& follower : presences_[actor.index].followers) {
    channel_.bus.move(follower.subscription, area_around(actor, follower.reach));
  }
}

void Stage::removed(const Actor& actor) { channel_.bus.remove_owner(presences_[actor.index].owner); }

Figure Stage::figure_of(const Actor& actor) const {
  const bool is_door = actor.object->type == ObjectType::door;
  return {.object = actor.object,
          .level = venue_.index,
          .index = actor.index,
          .area = area_of(actor),
          .hidden = is(actor.hidden),
          .gone = is(actor.gone),
          .open = is_door && is(actor.on),
          .down = !is_door && is(actor.on),
          .spent = is(actor.spent),
          .tally = actor.object->type == ObjectType::counter ? get(actor.count) : 0};
}

void Stage::draw(const Actor& actor) {
  Presence& presence = presences_[actor.index];
  presence.figure = venue_.scene.figures.size();
  venue_.scene.figures.push_back(figure_of(actor));
  venue_.scene.figures.back().trace_id = channel_.bus.trace_id(presence.owner);
}

void Stage::redraw(const Actor& actor) {
  const std::size_t index = presences_[actor.index].figure;
  if (index == not_drawn) return;
  Figure& drawn = venue_.scene.figures[index];
  Figure now = figure_of(actor);
  now.trace_id = drawn.trace_id;
  if (now == drawn) return;
  drawn = now;
  venue_.scene.changes.push_back(index);
}

}  // namespace waydown::play
