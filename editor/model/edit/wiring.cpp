#include "editor/model/edit/wiring.hpp"

#include <algorithm>
#include <array>

#include "core/level/vocabulary.hpp"
#include "editor/model/edit/names.hpp"

namespace waydown::editor {
namespace {

bool is_lever(const Object& object) {
  return object.type == ObjectType::button && object.mode == ButtonMode::toggle;
}

Verb likeliest_verb(const Object& source, const Object& target) {
  if (target.hidden && target.type != ObjectType::counter) return Verb::show;
  switch (target.type) {
    case ObjectType::door: return is_lever(source) ? Verb::toggle : target.open ? Verb::close : Verb::open;
    case ObjectType::announcer:
    case ObjectType::trigger:
    case ObjectType::counter: return Verb::trigger;
    case ObjectType::monster: return Verb::hide;
    case ObjectType::waydown: return target.place ? Verb::show : Verb::trigger;
    default: return Verb::show;
  }
}

/// A counter whose count is its number of wires goes on waiting for all of them.
void count_new_wire(const LevelIndex& index, Part counter, Object& changed) {
  const std::vector<Link> links = links_to(index, counter, index.level().objects.size());
  const auto wires = std::count_if(links.begin(), links.end(),
                                   [](const Link& link) { return link.effect.verb == Verb::trigger; });
  if (changed.count == wires) ++changed.count;
}

void subscribe(const LevelIndex& index, Level& level, Part source, Part target, Verb verb, bool going_up) {
  Object& publisher = level.objects.edit(source.index);
  std::string& published = going_up ? publisher.publishes_up : publisher.publishes;
  if (published.empty()) published = fresh_topic(index, natural_topic(publisher, going_up));
  const std::string topic = published;

  Object& listener = level.objects.edit(target.index);
  for (const Reaction& reaction : listener.on) {
    if (reaction.topic == topic && reaction.verb == verb) return;
  }
  const bool first_appearance = verb == Verb::show && !is_lever(index.object(source));
  listener.on.push_back({.topic = topic, .verb = verb, .once = first_appearance});
  if (verb == Verb::show) listener.hidden = true;
  if (verb == Verb::trigger && listener.type == ObjectType::counter) count_new_wire(index, target, listener);
}

}  // namespace

std::string_view effect_name(Effect effect) {
  constexpr std::array<std::string_view, verb_names.size()> verbs = {
      "tells", "shows", "hides", "triggers", "opens", "closes", "toggles", "decrements", "resets"};
  if (effect.kind == Effect::Kind::action) return verbs[static_cast<std::size_t>(effect.verb)];
  return effect.kind == Effect::Kind::unlock ? "unlocks" : "teaches";
}

std::vector<Effect> possible_effects(const Object& source, const Object& target) {
  std::vector<Effect> effects;
  if (&source == &target || !can_fire(source.type) || target.type == ObjectType::start) return effects;
  const auto offer = [&](Effect effect) {
    if (std::find(effects.begin(), effects.end(), effect) == effects.end()) effects.push_back(effect);
  };
  const Effect likeliest{.verb = likeliest_verb(source, target)};
  if (likeliest.verb == Verb::trigger) offer(likeliest);
  if (!key_given(source).empty() && can_be_locked(target.type)) offer({Effect::Kind::unlock});
  if (source.type == ObjectType::announcer && target.type != ObjectType::counter)
    offer({Effect::Kind::teach});
  offer(likeliest);
  for (const Verb verb : {Verb::open, Verb::close, Verb::toggle, Verb::trigger, Verb::decrement, Verb::reset,
                          Verb::show, Verb::hide}) {
    if (has_verb(target.type, verb)) offer({.verb = verb});
  }
  return effects;
}

Level wire(const LevelIndex& index, Part source, Part target, Effect effect) {
  Level level = index.level();
  const Object& from = index.object(source);
  if (effect.kind == Effect::Kind::unlock) {
    level.objects.edit(target.index).key = key_given(from);
  } else if (effect.kind == Effect::Kind::teach) {
    level.objects.edit(target.index).taught_by = from.id;
  } else {
    subscribe(index, level, source, target, effect.verb, false);
    // A lever that toggles a door should do so both ways.
    if (is_lever(from) && effect.verb == Verb::toggle)
      subscribe(index, level, source, target, effect.verb, true);
  }
  return level;
}

std::vector<Link> links_from(const LevelIndex& index, Part source, std::size_t most) {
  std::vector<Link> links;
  const Object& from = index.object(source);
  const auto add_listeners = [&](const std::string& topic) {
    for (const Part target : index.listeners_of(topic)) {
      const std::vector<Reaction>& on = index.object(target).on;
      for (std::size_t i = 0; i < on.size(); ++i) {
        if (links.size() == most) return;
        if (on[i].topic == topic) links.push_back({source, target, {.verb = on[i].verb}, i});
      }
    }
  };
  add_listeners(from.publishes);
  if (from.publishes_up != from.publishes) add_listeners(from.publishes_up);
  for (const Part target : index.locks_of(key_given(from))) {
    if (links.size() == most) break;
    links.push_back({source, target, {Effect::Kind::unlock}});
  }
  for (const Part target : index.users_of(from.id)) {
    if (links.size() == most) break;
    if (target.is_object() && index.object(target).taught_by == from.id) {
      links.push_back({source, target, {Effect::Kind::teach}});
    }
  }
  return links;
}

std::vector<Link> links_to(const LevelIndex& index, Part target, std::size_t most) {
  std::vector<Link> links;
  const Object& to = index.object(target);
  const auto add = [&](std::span<const Part> sources, Effect effect, std::size_t reaction) {
    for (const Part source : sources.first(std::min(sources.size(), most - links.size()))) {
      links.push_back({source, target, effect, reaction});
    }
  };
  for (std::size_t i = 0; i < to.on.size(); ++i)
    add(index.publishers_of(to.on[i].topic), {.verb = to.on[i].verb}, i);
  add(index.keys_of(to.key), {Effect::Kind::unlock}, 0);
  if (const std::optional<Part> teacher = index.find(to.taught_by);
      teacher && teacher->is_object() && !to.taught_by.empty()) {
    add({&*teacher, 1}, {Effect::Kind::teach}, 0);
  }
  return links;
}

Level unwire(const LevelIndex& index, const Link& link) {
  Level level = index.level();
  Object& target = level.objects.edit(link.target.index);
  if (link.effect.kind == Effect::Kind::unlock) target.key.clear();
  if (link.effect.kind == Effect::Kind::teach) target.taught_by.clear();
  if (link.effect.kind != Effect::Kind::action) return level;

  const std::string topic = target.on[link.reaction].topic;
  target.on.erase(target.on.begin() + static_cast<std::ptrdiff_t>(link.reaction));
  const bool still_heard = index.listeners_of(topic).size() > 1 ||
                           std::any_of(target.on.begin(), target.on.end(),
                                       [&](const Reaction& reaction) { return reaction.topic == topic; });
  if (still_heard) return level;
  for (const Part part : index.publishers_of(topic)) {
    Object& publisher = level.objects.edit(part.index);
    if (publisher.publishes == topic) publisher.publishes.clear();
    if (publisher.publishes_up == topic) publisher.publishes_up.clear();
  }
  return level;
}

}  // namespace waydown::editor
