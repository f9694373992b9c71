// What was not understood of the objects, and could change the verdict.
#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/import/convert/regions.hpp"
#include "core/import/words.hpp"
#include "core/level/layout.hpp"

namespace waydown::import {
namespace {

constexpr std::string_view active_words =
    "warp teleport teleporter portal ladder trap secret breakable bomb bombable fake lock locked bridge "
    "elevator lift "
    "transition entrance platform conveyor hole pit";

/// Whether a field that means nothing to us might still change what this object does.
bool may_matter(const Draft& draft, const SourceField& field) {
  const Words words(field.name);
  const bool is_switch_off = !field.texts.empty() && words.has("enabled active passable walkable solid");
  if ((!is_set(field) && !is_switch_off) || draft.understood.contains(lower_case(field.name))) return false;
  if (!variant_of(draft.entity()).empty() && words.only("type kind item")) return false;
  const auto names_a_key = [](const std::string& text) {
    return text.size() < 40 && Words(text).has("key keycard lock locked");
  };
  if (!field.references.empty() || names_a_key(field.name) || std::ranges::any_of(field.texts, names_a_key))
    return true;
  if (is_cosmetic(field.name) && !(is_door(draft.type()) && words.has("color colour"))) return false;
  if (is_inert(draft.type())) return !draft.meaning.known && !is_scenery(draft.meaning.name);
  const Type& type = draft.type();
  if (type.starts || is_creature(type) || !type.lesson.empty()) return false;
  return draft.linked || lock_field(type) != nullptr || is_key(type) || !type.uses(Op::vanish);
}

std::vector<Answer> field_answers(const Draft& draft, const SourceField& field, const std::string& selector) {
  std::vector<Answer> answers = {mapping_answer(fmt::format("Ignore '{}' everywhere", field.name),
                                                NameKind::field, field.name, "props")};
  const FieldDefinition* lock = lock_field(draft.type());
  if (lock != nullptr && !is_creature(draft.type())) {
    answers.push_back(rule_answer("It is locked", selector, "locked", "true"));
    answers.push_back(mapping_answer("It names the key", NameKind::field, field.name, "lock"));
  }
  if (is_door(draft.type())) answers.push_back(rule_answer("It is shut", selector, "open", "false"));
  if (is_key(draft.type()))
    answers.push_back(
        mapping_answer("It tells keys apart", NameKind::field, field.name, gift_field(draft.type())->name));
  if (is_switch(draft.type()))
    answers.push_back(mapping_answer("It names a target", NameKind::field, field.name, "target"));
  return answers;
}

void doubt_unknown_object(Conversion& conversion, const Draft& draft, std::string_view why) {
  const std::string& name = draft.meaning.name;
  const auto as = [&](const char* label, std::string_view meaning) {
    return mapping_answer(label, NameKind::object_class, name, meaning);
  };
  conversion.assume({"unknown-object",
                     name,
                     fmt::format("that '{}', {}, does nothing and stops nobody", name, why),
                     {as("It is wall", "wall"), as("It is a door", "door"), as("It is pushed", "crate")}},
                    draft);
}

/// A name says what a thing is, but not always how the game lets it behave.
void doubt_behaviour(Conversion& conversion, const Draft& draft) {
  if (draft.meaning.mapped || !draft.settings.empty() || !draft.type().builtin) return;
  const std::string& name = draft.meaning.name;
  const auto doubt = [&](std::string_view what, const char* label, std::string_view meaning) {
    conversion.assume({"behaviour",
                       name,
                       fmt::format("that each '{}' {}", name, what),
                       {mapping_answer(label, NameKind::object_class, name, meaning)}},
                      draft);
  };
  const Type& type = draft.type();
  if (type.heavy) doubt("can be pushed, and not pulled or broken", "It is wall", "wall");
  if (type.uses(Op::hurt) && !is_creature(type))
    doubt(fmt::format("takes 1 of the player's {} health", conversion.level.health), "It can be dodged",
          "decor");
  if (draft.fires_wires && Words(name).has("plate"))
    doubt("stays down once it is pressed", "It must be held down", "plate");
  if (const FieldDefinition* way = field_of_kind(type, FieldKind::direction))
    doubt(fmt::format("is taken one way only, here {}", draft.object.text(way->name)), "It stops nobody",
          "decor");
  if (is_terrain(type) && draft.object.text(lock_field(type)->name).empty())
    doubt("cannot be crossed", "It stops nobody", "decor");
}

/// A door that is smaller in tiles than its doorway would let the proof walk round the lock.
void doubt_leaky_door(Conversion& conversion, const Draft& draft) {
  if (!is_door(draft.type()) || !draft.object.place || draft.warp || draft.setting("size")) return;
  if (draft.object.flag("open") && !draft.targeted) return;
  const Rect door = *draft.object.place;
  const auto is_way_round = [&](Rect side) {
    bool clear = true;
    for_each_tile_of(side, [&](Tile tile) { clear = clear && conversion.is_floor(tile); });
    conversion.job.work.spend(clear ? draft.map->drafts.size() : 0);
    return clear && std::ranges::none_of(draft.map->drafts, [&](const Draft* other) {
             return other->object.place && other->object.place->overlaps(side) && is_door(other->type());
           });
  };
  const std::array sides = {
      Rect{door.x - 1, door.y - 1, 1, door.h + 2}, Rect{door.x + door.w, door.y - 1, 1, door.h + 2},
      Rect{door.x - 1, door.y - 1, door.w + 2, 1}, Rect{door.x - 1, door.y + door.h, door.w + 2, 1}};
  const auto leaks = [&](Tile front, Tile back, Rect one_side, Rect other_side) {
    return conversion.is_floor(front) && conversion.is_floor(back) &&
           (is_way_round(one_side) || is_way_round(other_side));
  };
  const Tile middle = door.centre();
  if (!leaks({middle.x, door.y - 1}, {middle.x, door.y + door.h}, sides[0], sides[1]) &&
      !leaks({door.x - 1, middle.y}, {door.x + door.w, middle.y}, sides[2], sides[3]))
    return;
  conversion.assume(
      {"leaky-door", conversion.selector_of(draft),
       fmt::format("that the player can walk round '{}', which does not fill its doorway", draft.object.id)},
      draft);
}

void doubt_object(Conversion& conversion, const Draft& draft) {
  const SourceEntity& entity = draft.entity();
  const bool unknown = is_inert(draft.type()) && !draft.meaning.known;
  for (const SourceField* field : draft.unread) {
    if (!may_matter(draft, *field)) continue;
    if (unknown)
      return doubt_unknown_object(conversion, draft, fmt::format("which has the field '{}'", field->name));
    // Each word is doubted by itself, so that a new one is noticed. Numbers are too many for that.
    const bool is_word = field->texts.size() == 1 &&
                         (field->json.starts_with('"') || field->json == "true" || field->json == "false") &&
                         field->texts[0].size() < 40;
    const std::string value = is_word ? field->name + "=" + field->texts[0] : field->name;
    const std::string selector = Conversion::class_selector(draft) + ", " + escaped(field->name) +
                                 (is_word ? "=" + escaped(field->texts[0]) : "!=");
    conversion.assume({"unknown-field", draft.meaning.name + " " + value,
                       fmt::format("that '{}' on any '{}' changes nothing", value, draft.meaning.name),
                       field_answers(draft, *field, selector)},
                      draft);
  }
  if (unknown && Words(draft.meaning.name).has(active_words))
    doubt_unknown_object(conversion, draft, "whatever its name says");
  doubt_behaviour(conversion, draft);
  doubt_leaky_door(conversion, draft);
  const bool has_body = !is_inert(draft.type()) && !draft.type().starts && !draft.type().may_have_no_place;
  if (!entity.visible && has_body && !draft.object.hidden && !draft.setting("hidden")) {
    const std::string selector = conversion.selector_of(draft);
    conversion.assume({"switched-off",
                       selector,
                       fmt::format("that '{}' is in the game, though it is switched off in the map's editor",
                                   draft.object.id),
                       {rule_answer("It starts hidden", selector, "hidden", "true"),
                        rule_answer("It is not in the game", selector, "type", json_string("ignore"))}},
                      draft);
  }
}

/// Finds the objects that are taken to stop nobody, and that would cut something off if they did.
class Corridors {
 public:
  explicit Corridors(Conversion& conversion) : conversion_(conversion), regions_(conversion) {
    for (const Draft& draft : conversion.drafts) {
      if (!draft.is_guessed() || !draft.object.place || draft.meaning.mapped) continue;
      const bool dodged = is_creature(draft.type()) && !draft.object.flag("solid") && !draft.setting("solid");
      const bool unknown = is_inert(draft.type()) && !draft.meaning.known && !is_scenery(draft.meaning.name);
      if (dodged || unknown) suspects_.push_back(&draft);
    }
  }

  void doubt() {
    // A large one is a zone of some kind, and would swallow the small ones in it.
    std::erase_if(suspects_, [&](const Draft* draft) {
      const bool large = is_inert(draft->type()) && draft->covered.w > 3 && draft->covered.h > 3;
      if (large && floor_near(conversion_, draft->covered, draft->drawn_at))
        doubt_unknown_object(conversion_, *draft, "which covers a stretch of floor");
      return large;
    });
    if (suspects_.empty()) return;
    for (const Draft* draft : suspects_) regions_.set_class(draft->covered, suspect);
    for (const Draft& draft : conversion_.drafts) {
      if (draft.object.place && has_rules(draft.type(), Hook::refuses) && !is_creature(draft.type()))
        regions_.set_class(*draft.object.place, obstacle);
    }
    find_neighbours();
    for (const Draft* draft : suspects_) {
      bool cuts = false;
      for_each_tile_of(draft->covered, [&](Tile tile) { cuts = cuts || is_choke(regions_.region_at(tile)); });
      if (cuts) doubt_suspect(*draft);
    }
  }

 private:
  static constexpr std::uint8_t suspect = 1;
  static constexpr std::uint8_t obstacle = 2;

  void find_neighbours() {
    for (const Draft& draft : conversion_.drafts) {
      if (!draft.object.place || is_inert(draft.type()) ||
          (is_creature(draft.type()) && !draft.object.flag("solid")))
        continue;
      for_each_tile_of(intersection(*draft.object.place, conversion_.level.bounds()),
                       [&](Tile tile) { needed_.insert(regions_.region_at(tile)); });
    }
    for_each_tile_of(conversion_.level.bounds(), [&](Tile tile) {
      if (regions_.class_at(tile) == 0 || !conversion_.is_floor(tile)) return;
      const int own = regions_.region_at(tile);
      for (const Tile step : four_steps) {
        const int other = regions_.region_at(tile + step);
        if (other == Regions::none || other == own) continue;
        neighbours_[own].insert(other);
        neighbours_[other].insert(own);
      }
    });
  }

  /// An empty nook behind a barrel does not count.
  bool is_choke(int region) {
    if (region == Regions::none) return false;
    const auto matters = [&](int other) { return needed_.contains(other) || neighbours_[other].size() > 1; };
    return needed_.contains(region) || std::ranges::count_if(neighbours_[region], matters) > 1;
  }

  void doubt_suspect(const Draft& draft) {
    if (is_inert(draft.type())) return doubt_unknown_object(conversion_, draft, "which stands in the way");
    conversion_.assume(
        {"dodged-monster",
         draft.meaning.name,
         fmt::format("that the player can beat or dodge each '{}' that stands in the way",
                     draft.meaning.name),
         {rule_answer("It blocks the way", Conversion::class_selector(draft), "solid", "true")}},
        draft);
  }

  Conversion& conversion_;
  Regions regions_;
  std::vector<const Draft*> suspects_;
  std::set<int> needed_;  ///< regions that hold something that counts
  std::map<int, std::set<int>> neighbours_;
};

}  // namespace

void doubt_objects(Conversion& conversion) {
  for (const Draft& draft : conversion.drafts) {
    if (draft.is_guessed()) doubt_object(conversion, draft);
  }
  if (std::ranges::any_of(conversion.drafts, &Draft::is_guessed)) Corridors(conversion).doubt();
}

}  // namespace waydown::import
