// Resolves what objects say about one another.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/base/text.hpp"
#include "core/import/convert/conversion.hpp"
#include "core/import/words.hpp"
#include "core/level/types/definition_keys.hpp"

namespace waydown::import {
namespace {

std::string wired_action(const Draft& target) {
  if (target.object.hidden) return "show";
  for (const Action& action : target.type().actions) {
    if (action.name != "show" && action.name != "hide" && holds_at_first(action.wired_if, target.object))
      return action.name;
  }
  return target.type().action_index("trigger") >= 0 ? "trigger" : "show";
}

/// Whether a link between these two is a way from one to the other, and not a wire.
bool is_passage(const Draft& from, const Draft& to, const SourceField& field) {
  const auto is_way = [](const Type& type) {
    return is_door(type) || is_goal(type) || destination_field(type) != nullptr;
  };
  return is_way(from.type()) && (is_way(to.type()) || to.type().starts) &&
         !Words(field.name).has("open activate trigger toggle close unlock");
}

bool goes_up(const Draft& draft) {
  const FieldDefinition* undoing = field_where(draft.type(), &FieldDefinition::undoes);
  return undoing != nullptr && !draft.exported && holds_at_first(undoing->shown_if, draft.object);
}

class DraftWiring {
 public:
  explicit DraftWiring(Conversion& conversion) : conversion_(conversion), notes_(conversion.job.notes) {
    for (Draft& draft : conversion.drafts) {
      const SourceEntity& entity = draft.entity();
      if (!entity.reference.empty())
        by_reference_.emplace(std::pair(scope_of(draft), entity.reference), &draft);
      if (!entity.name.empty()) by_name_.emplace(std::pair(draft.map, entity.name), &draft);
      if (!entity.name.empty()) by_name_.emplace(std::pair(nullptr, entity.name), &draft);
    }
  }

  void link_by_field(Draft& draft, const SourceField& field, const std::string& meaning) {
    if (draft.understood.contains(lower_case(field.name)) && draft.warp) return;
    if (meaning == "warp" && field.points.size() == 1) {
      draft.warp = Warp{.tile = conversion_.tile_at(*draft.map, field.points[0])};
      return;
    }
    for (Draft* other : resolve(draft, field, meaning)) {
      draft.linked = other->linked = true;
      const FieldDefinition* lock = lock_field(draft.type());
      const FieldDefinition* own = draft.type().field(meaning);
      if (lock != nullptr && is_key(other->type()) && (meaning == "lock" || is_door(draft.type()))) {
        const std::string& key = other->object.text(gift_field(other->type())->name);
        draft.object.text(lock->name).empty() ? void(draft.object.set(lock->name, key))
                                              : draft.more_locks.push_back(key);
      } else if (own != nullptr && !own->destination) {
        draft.object.set(meaning, other->object.id);
      } else if (meaning == "source" || meaning == "lock" ||
                 (is_door(draft.type()) && is_switch(other->type()))) {
        guessed_wire(*other, draft);
      } else if (meaning != "target" || is_passage(draft, *other, field)) {
        if (draft.warp && draft.warp->target != other)
          doubt_link(draft, field, "leads only to the first place that it names");
        if (!draft.warp) draft.warp = Warp{other};
      } else {
        guessed_wire(draft, *other);
      }
    }
  }

  void link_by_rules(Draft& draft) {
    for (Draft* other : picked(draft, "targets").drafts) ruled_wire(draft, *other, draft);
    for (Draft* other : picked(draft, "sources").drafts) ruled_wire(*other, draft, draft);
    if (const std::vector<Draft*> all = picked(draft, "all_sources").drafts; !all.empty())
      wait_for_all(draft, all);
    const FieldDefinition* destination = destination_field(draft.type());
    for (const std::string& key :
         {std::string("warp"), std::string("warp_past"), destination != nullptr ? destination->name : ""}) {
      if (!draft.setting(key)) continue;
      const Found found = picked(draft, key);
      draft.warp.reset();
      if (found.tile || !found.drafts.empty())
        draft.warp = Warp{found.drafts.empty() ? nullptr : found.drafts[0], found.tile.value_or(Tile()),
                          key == "warp_past", false};
      if (found.drafts.size() > 1) doubt_rule(draft, key, "means the first of the objects that it picks");
    }
    const auto id_of = [&](const std::string& key) {
      const std::vector<Draft*> found = picked(draft, key).drafts;
      if (found.size() > 1) doubt_rule(draft, key, "means the first of the objects that it picks");
      return found.empty() ? "" : found[0]->object.id;
    };
    if (draft.setting("taught_by")) draft.object.taught_by = id_of("taught_by");
    if (draft.setting("after")) draft.object.after = id_of("after");
    for (const FieldDefinition& field : draft.type().fields) {
      if (field.kind == FieldKind::object && !field.destination && draft.setting(field.name))
        draft.object.set(field.name, id_of(field.name));
    }
  }

 private:
  using Scoped = std::pair<const MapPart*, std::string>;

  const MapPart* scope_of(const Draft& draft) const {
    return conversion_.job.source.shared_references ? nullptr : draft.map;
  }

  void doubt_link(const Draft& owner, const SourceField& field, std::string_view what,
                  std::vector<Answer> answers = {}) {
    const std::string selector = conversion_.selector_of(owner);
    conversion_.assume({"broken-link", selector + " " + field.name,
                        fmt::format("that the field '{}' of '{}' {}", field.name, owner.object.id, what),
                        std::move(answers)},
                       owner);
  }

  void doubt_name(const Draft& owner, const SourceField& field, const std::string& name) {
    notes_.add("No object has the name that a field gives",
               fmt::format("{} ({})", owner.object.id, field.name));
    if (is_goal(owner.type()) && Words(field.name).has("target destination dest link to")) return;
    conversion_.assume(
        {"broken-link",
         fmt::format("{} {}={}", owner.meaning.name, field.name, name),
         fmt::format("that '{}={}' on any '{}' does nothing, as no object has that name", field.name, name,
                     owner.meaning.name),
         {mapping_answer(fmt::format("No '{}' matters", field.name), NameKind::field, field.name, "props")}},
        owner);
  }

  void doubt_rule(const Draft& owner, const std::string& key, std::string_view what) {
    conversion_.assume({"broken-link", conversion_.selector_of(owner) + " " + key,
                        fmt::format("that the side file's '{}' for '{}' {}", key, owner.object.id, what)},
                       owner);
  }

  Found picked(Draft& owner, const std::string& key) {
    Found all;
    const std::optional<JsonValue> value = owner.setting(key);
    if (!value) return all;
    for (const JsonValue text : one_or_more(*value)) {
      const Result<Place> place = parse_place(text.string());
      if (!place) text.refuse(place.error().cause);
      const Found found = find_place(conversion_, *place, &owner);
      for (Draft* other : found.drafts) {
        owner.linked = other->linked = true;
        if (std::ranges::count(all.drafts, other) == 0) all.drafts.push_back(other);
        for (const Selector::Term& term : place->objects.terms) other->understood.insert(term.field);
      }
      if (found.tile) all.tile = found.tile;
      const auto has_value = [&](const std::string& name) {
        return std::ranges::any_of(owner.subject.values(lower_case(name)),
                                   [](const std::string& own) { return !own.empty(); });
      };
      // A switch with an empty list of targets is a dummy, and not a mistake.
      const std::vector<std::string> names = fields_named_in(place->text);
      const bool asks = std::ranges::all_of(
          names, [&](const std::string& name) { return name.starts_with('@') || has_value(name); });
      if (asks && found.drafts.empty() && !found.tile)
        doubt_rule(owner, key,
                   fmt::format("is meant to pick nothing ({})", filled_in(place->text, owner.subject)));
    }
    return all;
  }

  /// Those in the owner's map, or else in any.
  std::vector<Draft*> named(const Draft& owner, const std::string& name) const {
    std::vector<Draft*> found;
    for (const MapPart* scope :
         {static_cast<const MapPart*>(owner.map), static_cast<const MapPart*>(nullptr)}) {
      const auto [first, last] = by_name_.equal_range({scope, name});
      for (auto other = first; other != last; ++other) found.push_back(other->second);
      std::erase(found, &owner);
      if (!found.empty()) return found;
    }
    // A game that numbers its objects itself does not mean the editor's numbers.
    if (!owner.subject.values("id").empty()) return found;
    if (const auto other = by_reference_.find({scope_of(owner), name}); other != by_reference_.end())
      found = {other->second};
    return found;
  }

  /// A field names objects by reference, by name, by id, or by pointing at their tile.
  std::vector<Draft*> resolve(const Draft& owner, const SourceField& field, const std::string& meaning) {
    std::vector<Draft*> found;
    const auto missing = [&](const char* note, std::string_view what, std::vector<Answer> answers = {}) {
      notes_.add(note, fmt::format("{} ({})", owner.object.id, field.name));
      // An exit may well lead out of the level.
      if (!is_goal(owner.type()) || meaning == "source" || meaning == "lock")
        doubt_link(owner, field, what, std::move(answers));
    };
    for (const std::string& reference : field.references) {
      if (const auto other = by_reference_.find({scope_of(owner), reference}); other != by_reference_.end()) {
        found.push_back(other->second);
        continue;
      }
      std::vector<Answer> answers;
      if (conversion_.maps.size() < conversion_.job.source.levels.size())
        answers.push_back({"The maps are one dungeon", {{{"layout"}, json_string("edges")}}});
      missing("A reference leads out of the level, where no wire can follow",
              "does nothing, as it leads to no object of this level", answers);
    }
    for (const std::string& text : meaning == "lock" ? std::vector<std::string>() : field.texts) {
      const bool whole = !named(owner, text).empty();
      for (const std::string& name : whole ? std::vector{text} : split(text, ',')) {
        const std::vector<Draft*> others = is_off(name) ? std::vector<Draft*>() : named(owner, name);
        found.insert(found.end(), others.begin(), others.end());
        if (others.empty() && !is_off(name)) doubt_name(owner, field, name);
      }
    }
    for (const Point point : field.points) {
      if (Draft* other = draft_at(conversion_.tile_at(*owner.map, point), owner)) {
        found.push_back(other);
      } else {
        missing("No object is at the point that a field gives", "does nothing, as no object is at its point");
      }
    }
    constexpr std::size_t cost_of_a_wire = 1000;
    conversion_.job.work.spend(found.size() * cost_of_a_wire);
    return found;
  }

  Draft* draft_at(Tile tile, const Draft& except) {
    conversion_.job.work.spend(except.map->drafts.size());
    Draft* best = nullptr;
    for (Draft* draft : except.map->drafts) {
      if (draft == &except || !draft->object.place || !draft->object.place->contains(tile)) continue;
      if (best == nullptr || is_door(draft->type()) || is_inert(best->type())) best = draft;
    }
    return best;
  }

  void connect(Draft& from, Draft& to, const std::string& action, bool once = false) {
    const Reaction reaction{.topic = own_topic(conversion_, from), .action = action, .once = once};
    conversion_.job.work.spend(to.object.on.size());
    if (std::ranges::count(to.object.on, reaction) == 0) to.object.on.push_back(reaction);
    to.targeted |= action != "show";
    // A plate that goes up again, or a lever, takes back what it did.
    const int index = to.type().action_index(action);
    if (index < 0 || !goes_up(from)) return;
    const FieldDefinition* undoing = field_where(from.type(), &FieldDefinition::undoes);
    const std::string& opposite = to.type().actions[index].opposite;
    if (opposite.empty()) return;
    if (from.object.text(undoing->name).empty())
      from.object.set(undoing->name, from.object.id + "." + undoing->topic_word);
    const Reaction undo{.topic = from.object.text(undoing->name), .action = opposite};
    if (std::ranges::count(to.object.on, undo) == 0) to.object.on.push_back(undo);
  }

  /// A wall that a switch is wired to is one that opens.
  static bool is_secret_wall(const Draft& target) {
    return is_inert(target.type()) &&
           Words(target.entity().kind + " " + target.entity().name).has(wall_words) &&
           (!target.meaning.mapped || target.meaning.meaning == "wall");
  }

  static void open_secret_wall(Draft& target) {
    if (!is_secret_wall(target)) return;
    target.object.retype("door");
    target.object.place = target.covered;
  }

  void guessed_wire(Draft& from, Draft& to) {
    if (!from.type().can_fire) {
      notes_.add("Decor and starts never fire, so their references are only kept in props", from.object.id);
      if (is_inert(to.type()) || from.meaning.mapped) return;
      return conversion_.assume(
          {"unknown-object",
           from.meaning.name,
           fmt::format("that '{}', which refers to '{}', does nothing", from.meaning.name, to.object.id),
           {mapping_answer("It is a button", NameKind::object_class, from.meaning.name, "button")}},
          from);
    }
    if (!conversion_.job.in_place && is_secret_wall(to) && !to.object.hidden) {
      notes_.add("Decor blocks nothing; make its class a door to bar the way", to.object.id);
      return connect(from, to, "hide");
    }
    open_secret_wall(to);
    const std::string action = wired_action(to);
    const std::size_t before = to.object.on.size();
    connect(from, to, action);
    to.guessed_wires += static_cast<int>(to.object.on.size() - before);
    if (action == "show" && !to.object.hidden) {
      notes_.add("Wired to show, but visible from the start", to.object.id);
      const std::string selector = conversion_.selector_of(to);
      if (!to.setting("hidden") && !(is_inert(to.type()) && is_scenery(to.meaning.name))) {
        conversion_.assume(
            {"idle-wire",
             selector,
             fmt::format("that the link from '{}' does nothing to '{}'", from.object.id, to.object.id),
             {rule_answer("It is hidden until then", selector, "hidden", "true")}},
            to);
      }
    }
    if (is_creature(from.type()) && !conversion_.job.in_place)
      notes_.add("A monster with no health fires its wires when bumped", from.object.id);
  }

  std::string ruled_action(Draft& to, const Draft& ruled) {
    open_secret_wall(to);
    const std::optional<JsonValue> chosen = ruled.setting("do");
    std::string action = chosen ? chosen->string() : wired_action(to);
    if (chosen && to.type().action_index(action) < 0)
      chosen->refuse(
          fmt::format("'{}', whose type is {}, has no action '{}'", to.object.id, to.type().name, action));
    if (action == "show" && !to.setting("hidden")) to.object.hidden = true;
    return action;
  }

  /// What cannot fire by itself does so when it is stepped on.
  Draft& firing_part(Draft& from) {
    if (from.type().can_fire) return from;
    const auto [entry, fresh] = firing_parts_.try_emplace(&from);
    if (fresh) entry->second = &conversion_.add_part(from, "trigger", "touch", from.covered);
    return *entry->second;
  }

  void ruled_wire(Draft& from, Draft& to, const Draft& ruled) {
    connect(firing_part(from), to, ruled_action(to, ruled));
  }

  /// Objects that wait for the same ones share a counter, which keeps the proof small.
  void wait_for_all(Draft& draft, const std::vector<Draft*>& sources) {
    const auto [entry, fresh] = counters_.try_emplace(sources);
    if (fresh) {
      entry->second = sources.size() == 1 ? &firing_part(*sources[0])
                                          : &conversion_.add_part(draft, "counter", "all", {});
      if (sources.size() > 1) entry->second->object.set("count", static_cast<int>(sources.size()));
      for (std::size_t i = 0; sources.size() > 1 && i < sources.size(); ++i)
        connect(firing_part(*sources[i]), *entry->second, "trigger",
                !is_creature(sources[i]->type()) && !goes_up(*sources[i]));
    }
    connect(*entry->second, draft, ruled_action(draft, draft));
  }

  Conversion& conversion_;
  Notes& notes_;
  std::map<Scoped, Draft*> by_reference_;
  std::multimap<Scoped, Draft*> by_name_;
  std::map<const Draft*, Draft*> firing_parts_;
  std::map<std::vector<Draft*>, Draft*> counters_;
};

}  // namespace

std::string own_topic(const Conversion& conversion, Draft& draft) {
  Object& object = draft.object;
  draft.fires_wires = true;
  if (conversion.job.in_place && is_creature(draft.type()) && object.number("health") == 0 &&
      !draft.setting("health"))
    object.set("health", 1);
  const std::string stem = object.id == "game" || is_game_topic(object.id) ? "the-" + object.id : object.id;
  for (const FieldDefinition& field : draft.type().fields) {
    if (field.kind != FieldKind::topic || !holds_at_first(field.wired_if, object)) continue;
    if (object.text(field.name).empty())
      object.set(field.name, stem + "." + (field.topic_word.empty() ? field.name : field.topic_word));
    return object.text(field.name);
  }
  // Games listen to the topics of their imported levels, so these words stay as the first release had them.
  if (object.publishes.empty())
    object.publishes = stem + (draft.type().topic_word == "pressed" ? ".pressed" : ".fired");
  return object.publishes;
}

void wire_drafts(Conversion& conversion) {
  DraftWiring wiring(conversion);
  // The parts that wiring adds have no links of their own.
  const std::size_t count = conversion.drafts.size();
  for (std::size_t i = 0; i < count; ++i) {
    Draft& draft = conversion.drafts[i];
    const bool warps_by_rule = draft.settings.contains("warp") || draft.settings.contains("warp_past");
    if (!warps_by_rule && !draft.exported) find_named_warp(conversion, draft);
    for (const auto& [field, meaning] : draft.links) wiring.link_by_field(draft, *field, meaning);
    if (warps_by_rule) draft.warp.reset();
    wiring.link_by_rules(draft);
  }
}

}  // namespace waydown::import
