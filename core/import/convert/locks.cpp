// Settles what depends on which keys and wires the whole level has.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/import/convert/conversion.hpp"
#include "core/import/words.hpp"

namespace waydown::import {
namespace {

struct KeyUse {
  std::vector<Draft*> givers;
  std::vector<Draft*> locks;
};
using KeyUses = std::map<std::string, KeyUse>;

KeyUses key_uses(Conversion& conversion) {
  KeyUses uses;
  for (Draft& draft : conversion.drafts) {
    for (const FieldDefinition& field : draft.type().fields) {
      if (!field.given && !field.needed) continue;
      if (const std::string& key = draft.object.text(field.name); !key.empty())
        (field.given ? uses[key].givers : uses[key].locks).push_back(&draft);
    }
    for (const std::string& key : draft.more_gifts) uses[key].givers.push_back(&draft);
    for (const std::string& key : draft.more_locks) uses[key].locks.push_back(&draft);
  }
  return uses;
}

/// A lock may ask for "key3" or "rusty", which is then the name of a key and not its colour.
void color_keys_by_name(Conversion& conversion) {
  KeyUses uses = key_uses(conversion);
  for (Draft& draft : conversion.drafts) {
    if (!draft.is_guessed() || !is_key(draft.type())) continue;
    const FieldDefinition& color = *gift_field(draft.type());
    if (draft.setting(color.name) || draft.object.value(color) != color.fallback) continue;
    for (const std::string& name : {draft.entity().name, variant_of(draft.entity()), draft.entity().kind}) {
      const auto use = uses.find(conversion.key_named(name));
      if (use != uses.end() && use->second.givers.empty()) draft.object.set(color.name, use->first);
    }
  }
}

/// For a lock that names none: a key that no lock names, or else the commonest.
std::string usual_key(const KeyUses& uses) {
  const auto rank = [](const KeyUses::value_type& use) {
    return std::tuple(!use.second.givers.empty(), use.second.locks.empty(), use.second.givers.size());
  };
  const auto best = std::ranges::max_element(uses, {}, rank);
  const Object key{.type = "key"};
  return best == uses.end() || best->second.givers.empty() ? key.text(gift_field(*key.type)->name)
                                                           : best->first;
}

std::vector<Answer> key_answers(const KeyUses& uses, const std::string& selector, const std::string& field,
                                const std::string& but) {
  std::vector<Answer> answers;
  for (const auto& [key, use] : uses) {
    if (key != but && !use.givers.empty() && answers.size() < 4)
      answers.push_back(rule_answer(fmt::format("It takes '{}'", key), selector, field, json_string(key)));
  }
  return answers;
}

/// "RedDoor" takes the red key if there is one, and "LockedDoor" is locked.
void lock_by_name(Conversion& conversion, Draft& draft, const KeyUses& uses, const FieldDefinition& lock) {
  if (!draft.object.text(lock.name).empty() || draft.locked == false || draft.targeted ||
      draft.setting(lock.name))
    return;
  const Words words(draft.entity().kind + " " + draft.entity().name);
  if (words.has("lock locked key") && !draft.open) draft.locked = true;
  for (const std::string& word : words.all()) {
    const auto spelled = conversion.key_spellings.find(word);
    const bool is_number = word[0] >= '0' && word[0] <= '9';
    if (is_number || spelled == conversion.key_spellings.end() || !is_door(draft.type())) continue;
    if (const auto use = uses.find(spelled->second); use != uses.end() && !use->second.givers.empty())
      draft.object.set(lock.name, use->first);
  }
}

void settle_lock(Conversion& conversion, Draft& draft, const KeyUses& uses, const std::string& usual,
                 const FieldDefinition& lock) {
  Object& object = draft.object;
  lock_by_name(conversion, draft, uses, lock);
  if (draft.locked == false) {
    object.set(lock.name, "");
    draft.more_locks.clear();
  }
  const std::string selector = conversion.selector_of(draft);
  if (draft.locked == true && object.text(lock.name).empty() && !draft.targeted) {
    object.set(lock.name, usual);
    conversion.job.notes.add(fmt::format("Locked with no key named, so it takes the '{}' key", usual),
                             object.id);
    if (uses.size() != 1) {
      conversion.assume({"unnamed-key", selector,
                         fmt::format("that '{}', which names no key, takes '{}'", object.id, usual),
                         key_answers(uses, selector, lock.name, usual)},
                        draft);
    }
  }
  if (!draft.more_locks.empty()) {
    conversion.assume(
        {"several-keys",
         selector,
         fmt::format("that '{}' needs all of '{}' and '{}'{}", object.id, object.text(lock.name),
                     fmt::join(draft.more_locks, "' and '"), ", and spends only the first"),
         {rule_answer("The first will do", selector, lock.name, json_string(object.text(lock.name)))}},
        draft);
    // A gap lets only the holder of its key onto the tile.
    for (const std::string& key : draft.more_locks) {
      if (object.place) conversion.add_part(draft, "gap", "lock", object.place).object.set("key", key);
    }
  }
}

void settle_door(Conversion& conversion, Draft& draft, const KeyUses& uses) {
  Object& object = draft.object;
  const FieldDefinition* lock = lock_field(draft.type());
  const bool free = (lock == nullptr || object.text(lock->name).empty()) && !draft.targeted;
  const bool waits = draft.setting("sources") || draft.setting("all_sources");
  object.set("open", draft.open.value_or(free && !waits) ? 1 : 0);
  const std::string selector = conversion.selector_of(draft);
  if (draft.guessed_wires > 1) {
    conversion.assume({"any-switch", selector,
                       fmt::format("that any one of the {} wired to '{}' will do",
                                   count_of(draft.guessed_wires, "object"), object.id)},
                      draft);
  }
  if (!free || waits || draft.open) return;
  conversion.job.notes.add("A door with no lock and no wire starts open", object.id);
  // An unread field is doubted by itself, and says more.
  if (draft.locked || draft.understood.contains("@lock") || draft.warp || !draft.settings.empty()) return;
  const std::string all = Conversion::class_selector(draft);
  std::vector<Answer> answers = {rule_answer("This one is shut", selector, "open", "false")};
  if (lock != nullptr)
    std::ranges::move(key_answers(uses, selector, lock->name, ""), std::back_inserter(answers));
  conversion.assume(
      {"free-door", all, fmt::format("that each '{}' with no lock and no switch is open", draft.meaning.name),
       answers},
      draft);
}

/// A chest gives one key. The others appear beside it.
void add_gifts_beside(Conversion& conversion, Draft& draft) {
  const Tile at = draft.drawn_at;
  for (const std::string& key : draft.more_gifts) {
    // One on each side could be taken twice, so it goes where the most floor is.
    const auto side = std::ranges::max(four_steps, {}, [&](Tile step) {
      return conversion.is_floor(at + step) ? 1 + (conversion.is_floor(at + step + step) ? 1 : 0) : 0;
    });
    Object& gift = conversion.add_part(draft, "key", "gift", Rect{at.x + side.x, at.y + side.y}).object;
    gift.set(gift_field(*gift.type)->name, key);
    gift.hidden = true;
    gift.on.push_back({.topic = own_topic(conversion, draft), .action = "show"});
  }
}

void doubt_keys(Conversion& conversion) {
  const KeyUses uses = key_uses(conversion);
  for (const auto& entry : uses) {
    const std::string& key = entry.first;
    const auto& [givers, locks] = entry.second;
    const auto guessed_lock = std::ranges::find_if(locks, [](const Draft* draft) {
      return draft->is_guessed() && !draft->setting(lock_field(draft->type())->name);
    });
    if (givers.empty() && guessed_lock != locks.end()) {
      const Draft& lock = **guessed_lock;
      conversion.assume(
          {"no-key", key,
           fmt::format("that nothing gives the key '{}', which '{}' needs", key, lock.object.id),
           key_answers(uses, conversion.selector_of(lock), lock_field(lock.type())->name, key)},
          lock);
    }
    const auto spends =
        std::ranges::count_if(locks, [](const Draft* draft) { return draft->type().uses(Op::spend); });
    const auto is_unsure = [](const Draft* draft) {
      return draft->is_guessed() && draft->type().field("kept") != nullptr && !draft->object.flag("kept") &&
             !draft->setting("kept");
    };
    if (givers.empty() || spends <= std::ssize(givers) || !std::ranges::all_of(givers, is_unsure)) continue;
    Answer kept{"It is kept"};
    for (const Draft* giver : givers)
      kept.edits.push_back({{"objects", conversion.selector_of(*giver), "kept"}, "true"});
    conversion.assume({"spent-key",
                       key,
                       fmt::format("that the '{}' key is used up by a lock: there are {} for {}", key,
                                   count_of(spends, "lock"), count_of(givers.size(), "key")),
                       {kept}},
                      *givers[0]);
  }
}

}  // namespace

void settle_locks(Conversion& conversion) {
  color_keys_by_name(conversion);
  const KeyUses uses = key_uses(conversion);
  const std::string usual = usual_key(uses);
  for (std::size_t i = 0, count = conversion.drafts.size(); i < count; ++i) {
    Draft& draft = conversion.drafts[i];
    if (draft.subject.entity == nullptr || draft.exported) continue;
    Object& object = draft.object;
    const FieldDefinition* lock = lock_field(draft.type());
    if (lock != nullptr && !is_creature(draft.type())) settle_lock(conversion, draft, uses, usual, *lock);
    if (is_door(draft.type())) settle_door(conversion, draft, uses);
    add_gifts_beside(conversion, draft);
    if (!draft.type().lesson.empty() && draft.targeted && !object.hidden && !draft.added) {
      object.place.reset();
      conversion.job.notes.add("A message that a wire sets off has no place on the map", object.id);
    }
    // A game's monsters are fought or dodged. Only one that something waits for has to be in the proof.
    if (conversion.job.in_place && is_creature(draft.type()) && !draft.setting("solid") && !draft.added) {
      const bool needs_item = lock != nullptr && !object.text(lock->name).empty();
      if (needs_item && !draft.setting("health")) object.set("health", 1);
      if (object.number("health") == 0 && !draft.fires_wires) object.set("solid", 0);
    }
  }
  doubt_keys(conversion);
}

}  // namespace waydown::import
