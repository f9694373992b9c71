// Gives an object its fields: from the map's properties, and from the side file's rules.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "core/import/convert/conversion.hpp"
#include "core/import/words.hpp"
#include "core/level/campaign.hpp"
#include "core/level/fields.hpp"
#include "core/level/types/definition_keys.hpp"

namespace waydown::import {
namespace {

/// Keys of a rule that other steps read.
constexpr auto other_rule_keys =
    std::to_array<std::string_view>({"type", "move", "size", "do", "locked", "taught_by", "after"});
constexpr auto shared_rule_keys = std::to_array<std::string_view>(
    {"hidden", "required", "obtainable", "publishes", "mechanic", "name", "sprite", "on"});

/// There and back along the points, each leg along x first.
std::string patrol_route(Conversion& conversion, const Draft& draft, const std::vector<Point>& points) {
  std::string route;
  Tile from = draft.drawn_at;
  for (const Point point : points) {
    const Tile way = conversion.tile_at(*draft.map, point) - from;
    constexpr std::size_t cost_of_a_letter = 100;
    conversion.job.work.spend(cost_of_a_letter * (std::abs(way.x) + std::abs(way.y)));
    route.append(std::abs(way.x), way.x > 0 ? 'R' : 'L').append(std::abs(way.y), way.y > 0 ? 'D' : 'U');
    from = from + way;
  }
  for (std::size_t i = route.size(); i-- > 0;) route += "LRUD"[std::string_view("RLDU").find(route[i])];
  return route;
}

bool set_patrol(Conversion& conversion, Draft& draft, const SourceField& field) {
  const FieldDefinition* route = field_of_kind(draft.type(), FieldKind::route);
  if (route == nullptr) return false;
  draft.object.set(route->name, patrol_route(conversion, draft, field.points));
  if (!field.points.empty()) draft.object.set("strategy", "patrol");
  if (!field.references.empty())
    conversion.job.notes.add("Patrol paths that are other objects are not followed", draft.object.id);
  return true;
}

void add_messages(Conversion& conversion, Draft& draft, const SourceField& field) {
  Object& object = draft.object;
  for (const std::string& text : field.texts) {
    if (text.empty()) continue;
    if (object.type == "trigger" && draft.settings.empty()) object.retype("announcer");
    if (const std::string& lesson = object.type->lesson; !lesson.empty()) {
      std::vector<std::string> lines = object.lines(lesson);
      conversion.job.work.spend(100 * lines.size());
      lines.push_back(text);
      object.set(lesson, std::move(lines));
    } else if (object.type->can_fire && !conversion.job.in_place) {
      object.on.push_back({.topic = own_topic(conversion, draft), .say = text});
    }
  }
}

std::string usual_key_name() {
  const Object key{.type = "key"};
  return key.text(gift_field(*key.type)->name);
}

bool add_lock(Conversion& conversion, Draft& draft, const SourceField& field) {
  const FieldDefinition* lock = lock_field(draft.type());
  if (lock == nullptr) return false;
  const auto require = [&](const std::string& key) {
    if (key.empty()) draft.locked = true;
    if (draft.object.text(lock->name).empty()) {
      draft.object.set(lock->name, key);
    } else if (!key.empty() && key != draft.object.text(lock->name)) {
      draft.more_locks.push_back(key);
    }
  };
  // "requiresBossKey" names its key, and "locked" does not.
  constexpr std::string_view plain =
      "is require required need needed lock locked unlocked key with by has use start";
  std::string named;
  const Words words(field.name);
  for (const std::string& word : words.all()) {
    if (!Words::is_listed(word, plain)) named += word + " ";
  }
  const bool is_switch = words.ends_with("lock locked unlocked") && !words.has("key");
  if (!field.references.empty()) draft.links.emplace_back(&field, "lock");
  if (!is_set(field)) draft.understood.insert("@lock");
  for (const std::string& text : field.texts) {
    const bool is_truth =
        lower_case(text) == "true" || lower_case(text) == "yes" || (is_switch && text == "1");
    if (is_switch && named.empty() && !text.empty() && (is_truth || is_off(text))) {
      draft.locked = is_truth != words.has("unlocked");
    } else if (is_truth) {
      require(conversion.key_named(named));
    } else if (!is_off(text)) {
      for (const std::string& key : split(text, ',')) require(conversion.key_named(key));
    }
  }
  return true;
}

bool add_gifts(Conversion& conversion, Draft& draft, const FieldDefinition& gift, const SourceField& field) {
  bool any = false;
  for (const std::string& text : field.texts) {
    for (const std::string& item : split(text, ',')) {
      if (!Words(item).has("key keycard")) continue;
      const std::string named = conversion.key_named(item);
      const std::string key = named.empty() ? usual_key_name() : named;
      std::exchange(any, true) ? draft.more_gifts.push_back(key) : void(draft.object.set(gift.name, key));
    }
  }
  return true;
}

bool set_own_field(Conversion& conversion, Draft& draft, const FieldDefinition& own,
                   const SourceField& field) {
  if (own.kind == FieldKind::object) {
    draft.links.emplace_back(&field, own.name);
    return true;
  }
  if (own.given && !is_key(draft.type()) && draft.type().builtin)
    return add_gifts(conversion, draft, own, field);
  if (own.given && !is_set(field)) return true;
  if (field.texts.empty() || !set_from_texts(conversion, draft.object, own, field.texts)) return false;
  if (own.name == "open") draft.open = draft.object.flag(own.name);
  return true;
}

bool give_meaning(Conversion& conversion, Draft& draft, const SourceField& field,
                  const std::string& meaning) {
  if (meaning == "target" || meaning == "source" || meaning == "warp") {
    if (is_set(field)) draft.links.emplace_back(&field, meaning);
    return true;
  }
  if (meaning == "lock") return add_lock(conversion, draft, field);
  if (meaning == "patrol") return set_patrol(conversion, draft, field);
  if (meaning == "messages") add_messages(conversion, draft, field);
  if (meaning == "hidden") draft.object.hidden = is_set(field);
  if (meaning == "messages" || meaning == "hidden") return true;
  const FieldDefinition* own = draft.type().field(meaning);
  return own != nullptr && set_own_field(conversion, draft, *own, field);
}

void add_reactions(Draft& draft, JsonValue list) {
  for (const JsonValue entry : one_or_more(list)) {
    refuse_other_keys(entry, reaction_fields);
    Reaction reaction{.topic = filled_in(entry.at("topic").string(), draft.subject)};
    read_key(entry, "do", reaction.action);
    read_key(entry, "once", reaction.once);
    read_key(entry, "say", reaction.say);
    draft.targeted |= !reaction.action.empty() && reaction.action != "show";
    draft.ruled.push_back(reaction);
    draft.object.on.push_back(std::move(reaction));
  }
}

void set_shared(Draft& draft, const std::string& name, JsonValue value) {
  Object& object = draft.object;
  const auto text = [&] { return filled_in(value.string(), draft.subject); };
  const auto flag = [&] {
    return value.is_string() && text() != value.string() ? !is_off(text()) : value.boolean();
  };
  if (name == "hidden") object.hidden = flag();
  if (name == "required") object.required = flag();
  if (name == "obtainable") object.obtainable = flag();
  if (name == "publishes") object.publishes = text();
  if (name == "mechanic") object.mechanic = text();
  if (name == "name") object.name = text();
  if (name == "sprite") object.sprite = text();
  if (name == "on") add_reactions(draft, value);
}

[[noreturn]] void refuse_key(const Draft& draft, const std::string& name, JsonValue value) {
  std::vector<std::string_view> known(other_rule_keys.begin(), other_rule_keys.end());
  known.insert(known.end(), shared_rule_keys.begin(), shared_rule_keys.end());
  known.insert(known.end(), link_keys.begin(), link_keys.end());
  for (const FieldDefinition& field : draft.type().fields) known.emplace_back(field.name);
  value.refuse(fmt::format("for '{}', whose type is {}: {}", draft.object.id, draft.type().name,
                           unknown_field_message(name, known)));
}

}  // namespace

bool set_from_texts(Conversion& conversion, Object& object, const FieldDefinition& field,
                    const std::vector<std::string>& texts) {
  if (field.kind == FieldKind::lines) return object.set(field.name, texts);
  if (texts.size() != 1) return false;
  const std::string& text = texts[0];
  const std::string word = lower_case(trim(text));
  switch (field.kind) {
    case FieldKind::flag: return (is_on(text) || is_off(text)) && object.set(field.name, is_on(text) ? 1 : 0);
    case FieldKind::number: {
      const std::optional<double> number = parse_number(text);
      return number && *number >= field.least && *number <= field.most &&
             object.set(field.name, static_cast<int>(*number));
    }
    case FieldKind::choice:
      return std::ranges::count(field.choices, word) > 0 && object.set(field.name, word);
    case FieldKind::direction:
      for (const std::string_view names :
           {"U u up north n top", "D d down south s bottom", "L l left west w", "R r right east e"}) {
        if (!word.empty() && Words::is_listed(word, names))
          return object.set(field.name, std::string(1, names[0]));
      }
      return false;
    case FieldKind::item: {
      const std::string key = is_off(text) ? "" : conversion.key_named(text);
      return object.set(field.name, key.empty() && !is_off(text) ? usual_key_name() : key);
    }
    default: return object.set(field.name, text);
  }
}

void apply_field(Conversion& conversion, Draft& draft, const SourceField& field) {
  const Guesser::Answer answer = conversion.job.guesser.field(field, draft.type());
  // What a rule reads is the rule's to give a meaning.
  if (!answer.mapped && draft.understood.contains(lower_case(field.name))) return;
  if (answer.meaning == "props" ? !answer.mapped : !give_meaning(conversion, draft, field, answer.meaning))
    draft.unread.push_back(&field);
}

void apply_settings(Conversion& conversion, Draft& draft) {
  if (const auto locked = draft.setting("locked")) draft.locked = locked->boolean();
  for (const auto& [name, value] : draft.settings) {
    if (value.is_null() || std::ranges::count(link_keys, name) > 0 ||
        std::ranges::count(other_rule_keys, name) > 0)
      continue;
    if (std::ranges::count(shared_rule_keys, name) > 0) {
      set_shared(draft, name, value);
      if (name == "sprite" && to_path(draft.object.sprite).has_extension())
        draft.object.sprite =
            to_utf8(std::filesystem::absolute(resolve_path(conversion.job.side.path, draft.object.sprite)));
      continue;
    }
    const FieldDefinition* field = draft.type().field(name);
    // A rule for a whole class may reach an object that a later one has made into scenery.
    if (field == nullptr && is_inert(draft.type()) && draft.meaning.mapped) continue;
    if (field == nullptr) refuse_key(draft, name, value);
    if (field->kind == FieldKind::object) continue;
    std::vector<std::string> texts = json_field("", value).texts;
    for (std::string& text : texts) text = filled_in(text, draft.subject);
    const bool lacks_field = texts.size() == 1 && texts[0].starts_with('{') && texts[0].ends_with('}');
    if (lacks_field && field->kind != FieldKind::lines) {
      conversion.assume(
          {"missing-field", texts[0],
           fmt::format("that objects such as '{}' are meant to lack the field {} that a rule reads",
                       draft.object.id, texts[0])},
          draft);
    } else if (!set_from_texts(conversion, draft.object, *field, texts)) {
      value.refuse(fmt::format("for '{}': '{}' is no value for {}, which is a {}", draft.object.id,
                               texts.empty() ? "" : texts[0], name,
                               field_kind_names.at(static_cast<std::size_t>(field->kind))));
    }
    if (name == "open") draft.open = draft.object.flag(name);
    if (field->given) draft.more_gifts.clear();
    if (!field->needed) continue;
    draft.locked.reset();
    draft.more_locks.clear();
    draft.understood.insert("@lock");
  }
}

}  // namespace waydown::import
