#include "editor/model/edit/wiring.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "editor/model/edit/counting.hpp"
#include "editor/model/edit/names.hpp"

namespace waydown::editor {
namespace {

using EffectKind = Effect::Kind;

const waydown::Action* action_named(const Type& type, std::string_view name) {
  const int index = type.action_index(name);
  return index < 0 ? nullptr : &type.actions[index];
}

bool could_hold(const Object& object, const Term& test) {
  Object tried = object;
  return make_hold(tried, test);
}

const waydown::Action& likeliest_action(const Object& target) {
  const std::vector<waydown::Action>& actions = target.type->actions;
  const auto wired = std::ranges::find_if(
      actions, [&](const waydown::Action& action) { return holds_at_first(action.wired_if, target); });
  if (wired != actions.end()) return *wired;
  // There is nothing to show of an object with no place.
  const bool unseen = !target.place && target.ring.empty() && !target.hidden;
  return actions[unseen && actions.size() > hide_action + 1 ? hide_action + 1 : show_action];
}

bool may_name(const FieldDefinition& field, const Object& target) {
  const auto is_its_type = [&](const std::string& name) {
    return name == target.type->name || name == target.type->family;
  };
  return field.kind == FieldKind::object && (!field.destination || target.place) &&
         (field.points_to.empty() || std::ranges::any_of(field.points_to, is_its_type));
}

/// The topic that tells when the object's firing is undone, if it has one as it is set now.
const FieldDefinition* undoing_topic(const Object& source) {
  const auto found = std::ranges::find_if(source.type->fields, [&](const FieldDefinition& field) {
    return field.kind == FieldKind::topic && field.undoes && holds_at_first(field.shown_if, source);
  });
  return found == source.type->fields.end() ? nullptr : &*found;
}

void subscribe(const LevelIndex& index, Level& level, const Link& link, bool once) {
  Object& publisher = level.objects.edit(link.source.index);
  const std::string& slot = link.effect.from;
  if (name_in(publisher, slot).empty())
    set_name(publisher, slot, fresh_topic(index, natural_topic(publisher, slot)));
  const Reaction wanted{.topic = name_in(publisher, slot), .action = link.effect.name, .once = once};
  std::vector<Reaction>& on = level.objects.edit(link.target.index).on;
  const auto is_same = [&](const Reaction& each) {
    return each.topic == wanted.topic && each.action == wanted.action;
  };
  if (std::ranges::none_of(on, is_same)) on.push_back(wanted);
}

void wire_action(const LevelIndex& index, Level& level, const Link& link) {
  const Type& target = *index.object(link.target).type;
  const waydown::Action& action = *action_named(target, link.effect.name);
  Object& source = level.objects.edit(link.source.index);
  const FieldDefinition* topic = source.type->field(link.effect.from);
  if (topic != nullptr) make_hold(source, topic->wired_if);
  for (const FieldDefinition& field : source.type->fields) {
    if (action.repeated && field.when_repeated && source.value(field) == field.fallback)
      source.set(field.name, *field.when_repeated);
  }
  const bool undone = link.effect.from == publishes_slot && !action.opposite.empty();
  const FieldDefinition* back = undone ? undoing_topic(source) : nullptr;
  const bool shows = &action == &target.actions[show_action];
  subscribe(index, level, link, shows && back == nullptr);
  if (back != nullptr)
    subscribe(index, level, {link.source, link.target, {.name = action.opposite, .from = back->name}}, false);
  if (shows) level.objects.edit(link.target.index).hidden = true;
  if (topic != nullptr && !topic->wired_if.is_nothing()) gather_defeats(level, link.target, action.name);
}

void wire_item(const LevelIndex& index, Level& level, const Link& link) {
  const FieldDefinition& lock = *index.object(link.target).type->field(link.effect.name);
  std::string item = index.object(link.source).text(link.effect.from);
  if (item.empty()) {
    Object& giver = level.objects.edit(link.source.index);
    item = index.object(link.target).text(lock.name);
    if (item.empty()) item = lock.usual_item.empty() ? unused_key_color(index) : lock.usual_item;
    giver.set(link.effect.from, item);
    if (!lock.usual_item.empty()) giver.set("kept", 1);
  }
  Object& target = level.objects.edit(link.target.index);
  make_hold(target, lock.shown_if);
  target.set(lock.name, item);
}

void wire_reference(const LevelIndex& index, Level& level, const Link& link) {
  const std::string& slot = link.effect.from;
  level.objects.edit(link.source.index).set(slot, index.id_of(link.target));
  const Object& target = index.object(link.target);
  const FieldDefinition* back = target.type->field(slot);
  if (back != nullptr && back->destination && target.text(slot).empty() &&
      may_name(*back, index.object(link.source))) {
    level.objects.edit(link.target.index).set(slot, index.id_of(link.source));
  }
}

}  // namespace

std::string effect_name(const Object& source, const Object& target, const Effect& effect) {
  if (effect.kind == EffectKind::teach) return "teaches";
  if (effect.kind == EffectKind::precede) return "comes before";
  if (effect.kind == EffectKind::action) {
    const waydown::Action* action = action_named(*target.type, effect.name);
    return action != nullptr ? action->label : "tells";
  }
  const bool leads = effect.kind == EffectKind::lead;
  const FieldDefinition* field = leads ? source.type->field(effect.from) : target.type->field(effect.name);
  if (field != nullptr && !field->wire_label.empty()) return field->wire_label;
  return leads && field != nullptr ? lower_case(field->label) : "unlocks";
}

bool can_start_wire(const Type& type) {
  return type.can_fire || std::ranges::any_of(type.fields, [](const FieldDefinition& field) {
           return field.given || field.kind == FieldKind::topic || field.kind == FieldKind::object;
         });
}

std::vector<std::string_view> wire_topics(const Object& source) {
  std::vector<std::string_view> slots;
  if (source.type->uses(Op::fire)) slots.push_back(publishes_slot);
  for (const FieldDefinition& field : source.type->fields) {
    if (field.kind != FieldKind::topic) continue;
    // A monster that is wired by its bumps already is not given health to be wired by its defeat.
    if (holds_at_first(field.wired_if, source) ||
        (source.publishes.empty() && could_hold(source, field.wired_if))) {
      slots.insert(slots.begin(), field.name);
    } else if (holds_at_first(field.shown_if, source) || could_hold(source, field.wired_if)) {
      slots.emplace_back(field.name);
    }
  }
  return slots;
}

std::vector<Effect> possible_effects(const Object& source, const Object& target) {
  std::vector<Effect> effects;
  std::vector<Effect> unlikely;
  if (&source == &target) return effects;
  for (const FieldDefinition& field : source.type->fields) {
    if (!may_name(field, target)) continue;
    const bool likely = source.text(field.name).empty() || target.type->family == source.type->family;
    (likely ? effects : unlikely).push_back({.kind = EffectKind::lead, .from = field.name});
  }
  const std::vector<std::string_view> gifts = slots_of(*source.type, Role::given);
  for (const FieldDefinition& lock : target.type->fields) {
    if (gifts.empty() || !lock.needed || !could_hold(target, lock.shown_if)) continue;
    const bool likely = !source.text(gifts.front()).empty() || !lock.usual_item.empty();
    (likely ? effects : unlikely).push_back({EffectKind::unlock, lock.name, std::string(gifts.front())});
  }
  if (!target.type->starts) {
    const std::vector<std::string_view> topics = wire_topics(source);
    const auto offer = [&](const waydown::Action& action) {
      if (topics.empty()) return;
      const Effect effect{.name = action.name, .from = std::string(topics.front())};
      if (std::ranges::count(effects, effect) == 0) effects.push_back(effect);
    };
    // A ring likelier teaches a door than opens it, but it sets off what is counted or cannot be undone.
    const waydown::Action& likeliest = likeliest_action(target);
    if (likeliest.opposite.empty() || counting_field(*target.type, likeliest.name) != nullptr)
      offer(likeliest);
    if (!source.type->lesson.empty()) effects.push_back({.kind = EffectKind::teach});
    offer(likeliest);
    std::ranges::for_each(target.type->actions, offer);
  }
  effects.insert(effects.end(), unlikely.begin(), unlikely.end());
  if (source.type->can_fire && target.type->can_fire) effects.push_back({.kind = EffectKind::precede});
  return effects;
}

Level wire(const LevelIndex& index, Part source, Part target, const Effect& effect) {
  Level level = index.level();
  const Link link{source, target, effect};
  switch (effect.kind) {
    case EffectKind::action: wire_action(index, level, link); break;
    case EffectKind::unlock: wire_item(index, level, link); break;
    case EffectKind::lead: wire_reference(index, level, link); break;
    case EffectKind::teach: level.objects.edit(target.index).taught_by = index.id_of(source); break;
    case EffectKind::precede: level.objects.edit(target.index).after = index.id_of(source); break;
  }
  return level;
}

}  // namespace waydown::editor
