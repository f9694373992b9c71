#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/import/convert/conversion.hpp"
#include "core/import/words.hpp"
#include "core/level/vocabulary.hpp"

namespace waydown::import {
namespace {

Verb wired_verb(const Draft& target) {
  const ObjectType type = target.object.type;
  if (target.object.hidden) return Verb::show;
  if (type == ObjectType::door) return Verb::open;
  if (has_verb(type, Verb::trigger)) return Verb::trigger;
  return type == ObjectType::decor && Words(target.entity->kind).has(wall_words) ? Verb::hide : Verb::show;
}

class DraftWiring {
 public:
  explicit DraftWiring(Conversion& conversion) : conversion_(conversion), notes_(conversion.notes) {
    for (Draft& draft : conversion.drafts) {
      by_reference_.emplace(draft.entity->reference, &draft);
      if (!draft.entity->name.empty()) by_name_.emplace(draft.entity->name, &draft);
    }
  }

  void link(Draft& draft, const SourceField& field, std::string_view meaning) {
    for (Draft* other : resolve(draft, field)) {
      const bool is_door = draft.object.type == ObjectType::door;
      if (other->object.type == ObjectType::key && (meaning == "lock" || is_door)) {
        draft.object.key = other->object.color;
      } else if (meaning != "target" || (is_door && other->object.type == ObjectType::button)) {
        wire(*other, draft);
      } else {
        wire(draft, *other);
      }
    }
  }

 private:
  /// A field names objects by reference, by name, or by pointing at their tile.
  std::vector<Draft*> resolve(const Draft& owner, const SourceField& field) {
    std::vector<Draft*> found;
    const auto missing = [&](const char* text) {
      notes_.add(text, fmt::format("{} ({})", owner.object.id, field.name));
    };
    for (const std::string& reference : field.references) {
      const auto other = by_reference_.find(reference);
      if (other != by_reference_.end()) found.push_back(other->second);
      if (other == by_reference_.end())
        missing("A reference leads out of the level, where no wire can follow");
    }
    for (const std::string& name : field.texts) {
      const auto [first, last] = by_name_.equal_range(name);
      for (auto other = first; other != last; ++other) found.push_back(other->second);
      if (first == last && !name.empty()) missing("No object has the name that a field gives");
    }
    for (const Point point : field.points) {
      if (Draft* other = draft_at(conversion_.tile_at(point), owner)) {
        found.push_back(other);
      } else {
        missing("No object is at the point that a field gives");
      }
    }
    constexpr std::size_t cost_of_a_wire = 1000;
    conversion_.work.spend(found.size() * cost_of_a_wire);
    return found;
  }

  Draft* draft_at(Tile tile, const Draft& except) {
    conversion_.work.spend(conversion_.drafts.size());
    Draft* best = nullptr;
    for (Draft& draft : conversion_.drafts) {
      if (&draft == &except || !draft.object.place || !draft.object.place->contains(tile)) continue;
      if (best == nullptr || draft.object.type == ObjectType::door || best->object.type == ObjectType::decor)
        best = &draft;
    }
    return best;
  }

  void wire(Draft& from, Draft& to) {
    Object& target = to.object;
    if (!can_fire(from.object.type)) {
      return notes_.add("Decor and starts never fire, so their references are only kept in props",
                        from.object.id);
    }
    const Verb verb = wired_verb(to);
    const Reaction reaction{.topic = own_topic(from.object), .verb = verb};
    conversion_.work.spend(target.on.size());
    if (std::ranges::count(target.on, reaction) == 0) target.on.push_back(reaction);
    to.targeted |= verb != Verb::show;
    if (verb == Verb::hide)
      notes_.add("Decor blocks nothing; make its class a door to bar the way", target.id);
    if (verb == Verb::show && !target.hidden)
      notes_.add("Wired to show, but visible from the start", target.id);
    if (from.object.type == ObjectType::monster)
      notes_.add("There is no combat, so a monster fires its wires when bumped", from.object.id);
  }

  Conversion& conversion_;
  Notes& notes_;
  std::map<std::string_view, Draft*> by_reference_;
  std::multimap<std::string_view, Draft*> by_name_;
};

/// What depends on whether an object has wires coming in.
void settle_draft(Draft& draft, const std::string& usual_key, Notes& notes) {
  Object& object = draft.object;
  if (draft.locked && object.key.empty() && !draft.targeted) {
    object.key = usual_key;
    notes.add(fmt::format("Locked with no key named, so it takes the '{}' key", usual_key), object.id);
  }
  if (object.type == ObjectType::door) {
    object.open = draft.open.value_or(object.key.empty() && !draft.targeted);
    if (object.open && !draft.open) notes.add("A door with no lock and no wire starts open", object.id);
  }
  if (object.type == ObjectType::announcer && draft.targeted && !object.hidden) {
    object.place.reset();
    notes.add("A message that a wire sets off has no place on the map", object.id);
  }
}

}  // namespace

const std::string& own_topic(Object& object) {
  if (object.publishes.empty()) {
    const std::string stem = object.id == "game" ? "the-game" : object.id;
    object.publishes = stem + (object.type == ObjectType::button ? ".pressed" : ".fired");
  }
  return object.publishes;
}

void wire_drafts(Conversion& conversion) {
  DraftWiring wiring(conversion);
  for (Draft& draft : conversion.drafts) {
    for (const auto& [field, meaning] : draft.links) wiring.link(draft, *field, meaning);
  }
  const auto key = std::ranges::find(conversion.drafts, ObjectType::key,
                                     [](const Draft& draft) { return draft.object.type; });
  const std::string usual_key = (key == conversion.drafts.end() ? Object() : key->object).color;
  for (Draft& draft : conversion.drafts) {
    if (!draft.exported) settle_draft(draft, usual_key, conversion.notes);
  }
}

}  // namespace waydown::import
