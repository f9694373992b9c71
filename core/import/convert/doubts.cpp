// What was not understood, and could change the verdict.
#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/import/convert/cells.hpp"
#include "core/import/convert/exported.hpp"
#include "core/import/convert/regions.hpp"
#include "core/import/words.hpp"
#include "core/level/layout.hpp"

namespace waydown::import {
namespace {

constexpr std::size_t most_layer_answers = 4;
constexpr std::string_view active_words =
    "warp teleport teleporter portal ladder trap secret breakable bomb bombable fake lock locked bridge "
    "elevator lift "
    "transition entrance platform conveyor hole pit";

void doubt_missing_walls(Conversion& conversion, const MapPart& map) {
  std::vector<Answer> answers;
  for (std::size_t i = map.layers.size(); i-- > 0;) {
    if (map.counts[i].empty()) continue;
    // The user has said what the floor is, so all else is wall.
    if (map.layers[i].mapped && map.layers[i].meaning == "floor") return;
    if (answers.size() < most_layer_answers && !map.layers[i].name.empty() && !map.layers[i].known)
      answers.push_back(mapping_answer(fmt::format("Layer '{}' is wall", map.layers[i].name), NameKind::layer,
                                       map.layers[i].name, "wall"));
  }
  conversion.assume({"no-walls", map.source.name,
                     fmt::format("that map '{}' has no walls: no layer, tile or object says that it blocks",
                                 map.source.name),
                     answers},
                    map.area.centre());
}

void doubt_layer(Conversion& conversion, const MapPart& map, std::size_t layer) {
  const SourceGrid& grid = map.source.grids[layer];
  const Guesser::Answer& answer = map.layers[layer];
  if (answer.known || map.counts[layer].empty()) return;
  const auto is_told = [&](const auto& entry) {
    return conversion.job.guesser.tile(map.source.tile_kinds[entry.first], 0).known;
  };
  if (std::ranges::all_of(map.counts[layer], is_told)) return;
  std::optional<Tile> first;
  std::optional<Tile> on_floor;
  std::optional<Tile> on_nothing;
  for_each_cell(grid, [&](std::uint16_t, Box box) {
    const Tile tile = conversion.tile_at(map, box.centre());
    if (!map.area.contains(tile)) return;
    if (!first) first = tile;
    if (!on_floor && conversion.floor[tile.y][tile.x] == '.') on_floor = tile;
    if (!on_nothing && conversion.floor[tile.y][tile.x] == ' ') on_nothing = tile;
  });
  const auto doubt = [&](std::optional<Tile> at, std::string_view what, const char* label,
                         std::string_view meaning) {
    conversion.assume({"unknown-layer",
                       grid.name,
                       fmt::format("that layer '{}' {}", grid.name, what),
                       {mapping_answer(label, NameKind::layer, grid.name, meaning)}},
                      at, grid.name);
  };
  const bool is_logic = grid.use == SourceGrid::Use::logic;
  if (answer.meaning == "wall") {
    const auto is_nameless = [&](const auto& entry) {
      return map.source.tile_kinds[entry.first].name.empty();
    };
    if (std::ranges::any_of(map.counts[layer], is_nameless))
      doubt(first, "is wall", "It stops nobody", "ignore");
  } else if (on_nothing && !Words(grid.name).has(ornament_words)) {
    doubt(on_nothing, "cannot be walked on where there is no floor under it", "It is floor", "floor");
  } else if (on_floor && map.has_walls && !is_logic && !map.has_collision_data &&
             !Words(grid.name).has(ornament_words)) {
    doubt(on_floor, "stops nobody", "It is wall", "wall");
  }
}

void doubt_side_view(Conversion& conversion, const MapPart& map) {
  std::vector<std::string_view> names;
  for (const SourceGrid& grid : map.source.grids) names.emplace_back(grid.name);
  for (const TileKind& kind : map.source.tile_kinds) names.emplace_back(kind.name);
  for (const SourceField& field : map.source.fields) names.emplace_back(field.name);
  for (const SourceEntity& entity : map.source.entities) names.emplace_back(entity.kind);
  const auto telling = std::ranges::find_if(names, [](std::string_view name) {
    return !name.empty() && Words(name).has("gravity platform platformer ladder jump");
  });
  if (telling == names.end()) return;
  conversion.assume(
      {"side-view", "gravity",
       fmt::format("that the game is seen from above, with no gravity, though it has '{}'", *telling)});
}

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
  std::vector<Answer> answers = {
      mapping_answer(fmt::format("No '{}' matters", field.name), NameKind::field, field.name, "props")};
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
                       fmt::format("that a '{}' {}", name, what),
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
                       fmt::format("that '{}' on a '{}' changes nothing", value, draft.meaning.name),
                       field_answers(draft, *field, selector)},
                      draft);
  }
  if (unknown && Words(draft.meaning.name).has(active_words))
    doubt_unknown_object(conversion, draft, "whatever its name says");
  doubt_behaviour(conversion, draft);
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
         fmt::format("that the player can beat or dodge a '{}' that stands in the way", draft.meaning.name),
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

void doubt_the_rest(Conversion& conversion) {
  const std::vector<SourceLevel>& levels = conversion.job.source.levels;
  for (const Note& note : conversion.job.source.notes) {
    // A tileset that many maps share is reported with the first, and missed by all.
    if (!note.loses_meaning) continue;
    for (const std::string& subject : note.subjects) {
      const std::string file = to_utf8(to_path(subject.substr(0, subject.find(": "))).filename());
      conversion.assume({"unread", file,
                         fmt::format("that this changes nothing{}: {}: {}", levels.size() > 1 ? " here" : "",
                                     lower_case(note.text.substr(0, 1)) + note.text.substr(1), subject)});
    }
  }
  for (const MapPart& map : conversion.maps) {
    if (is_exported(map.source)) continue;
    if (!map.has_walls) doubt_missing_walls(conversion, map);
    for (std::size_t i = 0; i < map.layers.size(); ++i) doubt_layer(conversion, map, i);
    doubt_side_view(conversion, map);
  }
  for (const Draft& draft : conversion.drafts) {
    if (draft.is_guessed()) doubt_object(conversion, draft);
  }
  if (std::ranges::any_of(conversion.drafts, &Draft::is_guessed)) Corridors(conversion).doubt();
}

}  // namespace waydown::import
