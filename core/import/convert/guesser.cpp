#include "core/import/convert/guesser.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/import/convert/roles.hpp"
#include "core/import/fields.hpp"
#include "core/import/words.hpp"

namespace waydown::import {
namespace {

bool has_word(const std::vector<std::string>& list, const std::string& word) {
  return std::ranges::count(list, word) > 0;
}

bool has_any(const std::vector<std::string>& list, const Words& words) {
  return std::ranges::any_of(words.all(), [&](const std::string& word) { return has_word(list, word); });
}

/// "EnemySpawn" and "ItemSpawn" are no starts, so every word has to fit.
bool names_a_start(const Words& words, const Type& type) {
  std::string list = "point spot position pos level starting location";
  for (const std::string& word : type.import_words) list += " " + word;
  return has_any(type.import_words, words) && words.only(list);
}

const Type* type_named_by(const Words& words, const std::vector<TypeRef>& types) {
  const Type* goal = nullptr;
  for (const TypeRef& type : types) {
    if (!type->builtin && words.all() == Words(type->name).all()) return &*type;
    if (goal == nullptr && is_goal(*type) && (has_any(type->import_words, words) || words.only("level end")))
      goal = &*type;
  }
  // The last word names the thing: a DoorKey is a key, and a KeyDoor is a door. But an ExitDoor is an exit.
  for (auto word = words.all().rbegin(); word != words.all().rend(); ++word) {
    for (const TypeRef& type : types) {
      if (type->starts || !has_word(type->import_words, *word)) continue;
      return goal != nullptr && (is_door(*type) || type->may_ring || destination_field(*type) != nullptr) &&
                     type->lesson.empty()
                 ? goal
                 : &*type;
    }
  }
  if (words.has("end") && words.only("level end")) return goal;
  const auto start = std::ranges::find_if(
      types, [&](const TypeRef& type) { return type->starts && names_a_start(words, *type); });
  return start == types.end() ? nullptr : &**start;
}

bool stops_the_player(const Words& words) {
  return words.has(wall_words) && !words.has(denial_words) &&
         (!words.has(other_movers_words) || words.has("player hero"));
}

/// Empty when the layer's names say nothing.
std::string_view guess_layer_by_name(const SourceGrid& grid, bool has_tags) {
  if (grid.use == SourceGrid::Use::derived) return has_tags ? "tiles" : "ignore";
  if (grid.solid == true) return "wall";
  for (const Words& words : {Words(grid.name), Words(grid.group)}) {
    if (words.has(ornament_words) && words.size() > 1) return "tiles";
    if (stops_the_player(words) && grid.solid != false) return "wall";
    if (words.has(wall_words)) return words.has(other_movers_words) ? "ignore" : "tiles";
    if (words.has("floor ground walkable")) return "floor";
  }
  return grid.solid == false ? "tiles" : "";
}

/// The names that a tile goes by, the most telling first.
std::vector<std::string> names_of(const TileKind& kind) {
  std::vector<std::string> names = {kind.name};
  names.insert(names.end(), kind.tags.begin(), kind.tags.end());
  for (const SourceField& field : kind.fields) {
    if (field.texts.size() != 1) continue;
    const Words words(field.name);
    if (words.only("tile type kind class group terrain data")) names.push_back(field.texts[0]);
    const bool is_noun = words.size() == 1 || (words.size() == 2 && words.all()[0] == "is");
    if (is_noun && lower_case(field.texts[0]) == "true" && !is_cosmetic(field.name) && !says_solid(field))
      names.push_back(field.name);
  }
  std::erase(names, "");
  return names;
}

bool is_flag(const SourceField& field) { return field.json == "true" || field.json == "false"; }

/// The field of the type's own that the name stands for; empty if none.
std::string_view own_field_for(const SourceField& field, const Words& words, const Type& type) {
  for (const FieldDefinition& own : type.fields) {
    if (own.kind == FieldKind::topic || own.needed || own.destination) continue;
    // A game's "damage" is not on the scale of Waydown's, so only the user's own types go by a field's name.
    if (!type.builtin && words.all() == Words(own.name).all()) return own.name;
    if (!has_any(own.import_words, words)) continue;
    if (own.kind == FieldKind::route) return "patrol";
    if (own.kind == FieldKind::lines || !field.references.empty()) continue;
    if (own.kind != FieldKind::flag || words.size() == 1 || (words.size() == 2 && words.has("is start")))
      return own.name;
  }
  return {};
}

std::string_view guess_field(const SourceField& field, const Type& type) {
  const Words words(field.name);
  const FieldDefinition* lock = lock_field(type);
  if (lock != nullptr && !is_creature(type) &&
      (has_any(lock->import_words, words) || words.has("keytype keyid unlocked")))
    return "lock";
  if (words.ends_with("by source") || (is_door(type) && words.has("button switch lever trigger"))) {
    if (!is_flag(field)) return "source";
  }
  const FieldDefinition* destination = destination_field(type);
  if (!is_flag(field) &&
      (destination != nullptr || is_door(type) || is_goal(type) || is_inert(type) || type.may_ring)) {
    const bool leads =
        words.has("warp teleport destination dest") || (words.has("link linked lead pair") && !type.may_ring);
    const bool may_lead = !field.references.empty() || words.has("target to");
    if (leads || (destination != nullptr && (may_lead || has_any(destination->import_words, words))))
      return "warp";
  }
  if (const std::string_view own = own_field_for(field, words, type); !own.empty()) return own;
  if (!field.references.empty()) return "target";
  if (words.only("hidden invisible is start")) return words.has("hidden invisible") ? "hidden" : "props";
  if (!type.can_fire) return "props";
  if (!is_flag(field) && (words.ends_with("target open activate trigger door") ||
                          (words.has("target") && words.ends_with("id ids"))))
    return "target";
  return words.ends_with("message text msg dialog dialogue say line hint") ? "messages" : "props";
}

std::string without_number(const std::string& name) {
  return name.substr(0, name.find_last_not_of("0123456789 _-") + 1);
}

}  // namespace

std::string variant_of(const SourceEntity& entity) {
  if (!Words(entity.kind).only("item pickup collectible collectable loot entity object")) return {};
  for (const SourceField& field : entity.fields) {
    if (field.texts.size() == 1 && Words(field.name).only("type kind item")) return field.texts[0];
  }
  return {};
}

Guesser::Guesser(const Mapping& mapping, const TypeSet& types)
    : written_(mapping), types_(types), by_precedence_(types.own) {
  for (const auto& [key, meaning] : mapping) mapping_[{key.first, lower_case(key.second)}] = meaning;
  by_precedence_.insert(by_precedence_.end(), builtin_types().begin(), builtin_types().end());
}

const std::string* Guesser::mapped(NameKind kind, std::string_view name) const {
  const auto found = mapping_.find({kind, lower_case(name)});
  return found == mapping_.end() ? nullptr : &found->second;
}

Guesser::Answer Guesser::answer(NameKind kind, const std::string& name, std::string_view guess, bool known,
                                std::size_t count) {
  const std::string* chosen = mapped(kind, name);
  Answer given{name, chosen != nullptr ? *chosen : std::string(guess), chosen != nullptr,
               known || chosen != nullptr};
  Guess& row =
      guesses_.try_emplace({kind, name}, Guess{kind, name, given.meaning, given.mapped}).first->second;
  // A field such as `type` means something on a key and nothing elsewhere; the list shows what it means.
  if (row.count == 0 || row.meaning == "props") row.meaning = given.meaning;
  row.count += count;
  return given;
}

const std::string& Guesser::guess_class(const std::string& name) {
  const auto [entry, fresh] = classes_.try_emplace(name);
  std::string& guess = entry->second;
  if (!fresh) return guess;
  const Words words(name);
  const bool ends_in_wall = words.ends_with("wall collision collider solid obstacle boundary");
  if (ends_in_wall && !stops_the_player(words)) return guess = "decor";
  if (ends_in_wall && words.has("player hero")) return guess = "wall";
  if (const Type* type = type_named_by(words, by_precedence_)) return guess = type->name;
  if (words.has("relay repeater")) return guess = "relay";
  if (ends_in_wall && !words.has("secret fake false breakable moving")) guess = "wall";
  return guess;
}

std::string Guesser::class_meaning(const std::string& name) {
  const std::string* chosen = mapped(NameKind::object_class, name);
  return chosen != nullptr ? *chosen : guess_class(name);
}

std::string Guesser::class_of(const TileKind& kind) {
  const std::vector<std::string> names = names_of(kind);
  const auto telling =
      std::ranges::find_if(names, [&](const std::string& name) { return !class_meaning(name).empty(); });
  return telling != names.end() ? *telling : kind.name.empty() ? kind.id : kind.name;
}

std::string Guesser::guess_tile(const TileKind& kind) {
  const std::vector<std::string> names = names_of(kind);
  for (const std::string& name : names) {
    const TypeRef* type = types_.find(class_meaning(name));
    // A pit that nothing crosses is a wall, but only the user can say that nothing does.
    if (type != nullptr && !is_inert(**type) &&
        (!is_terrain(**type) || mapped(NameKind::object_class, name) != nullptr))
      return "object";
  }
  if (kind.solid) return "wall";
  if (kind.passable) return "floor";
  for (const std::string& name : names) {
    if (stops_the_player(Words(name))) return "wall";
    if (Words(name).has("floor ground walkable path grass ladder")) return "floor";
  }
  return "layer";
}

std::string_view Guesser::guess_integer_grid(const SourceLevel& level, const CellCounts& cells) {
  std::string_view meaning = "tiles";
  for (const auto& [index, count] : cells) {
    const TileKind& kind = level.tile_kinds[index];
    if (Words(kind.name).has("floor walkable")) return "floor";
    if (names_of(kind).empty() || guess_tile(kind) == "wall") meaning = "wall";
  }
  return meaning;
}

std::vector<Guesser::Answer> Guesser::layers(const SourceLevel& level, const std::vector<CellCounts>& cells) {
  std::vector<Answer> answers;
  bool has_walls = false;
  for (std::size_t i = 0; i < level.grids.size(); ++i) {
    const SourceGrid& grid = level.grids[i];
    const bool has_tags = std::ranges::any_of(cells[i], [&](const auto& entry) {
      const TileKind& kind = level.tile_kinds[entry.first];
      return !kind.tags.empty() || !kind.fields.empty() || mapped(NameKind::tile, kind.id) != nullptr;
    });
    const std::string* chosen = mapped(NameKind::layer, grid.name);
    Answer& guess = answers.emplace_back();
    guess.meaning = chosen != nullptr ? *chosen : std::string(guess_layer_by_name(grid, has_tags));
    guess.known = !guess.meaning.empty();
    if (!guess.known && grid.use == SourceGrid::Use::logic)
      guess.meaning = guess_integer_grid(level, cells[i]);
    has_walls |= guess.meaning == "wall";
  }
  // With no layer of walls, what is painted is the floor. With one, a layer that says nothing is scenery.
  for (std::size_t i = 0; i < answers.size(); ++i) {
    std::size_t count = 0;
    for (const auto& [kind, of_kind] : cells[i]) count += of_kind;
    if (answers[i].meaning.empty()) answers[i].meaning = has_walls ? "tiles" : "floor";
    answers[i] = answer(NameKind::layer, level.grids[i].name, answers[i].meaning, answers[i].known, count);
  }
  return answers;
}

Guesser::Answer Guesser::tile(const TileKind& kind, std::size_t count) {
  const std::vector<std::string> names = names_of(kind);
  std::vector<std::string> keys = {kind.id};
  for (const SourceField& field : flattened(kind.fields)) {
    for (const std::string& text : field.texts) keys.push_back(field.name + "=" + text);
  }
  keys.insert(keys.end(), names.begin(), names.end());
  if (!kind.family.empty()) keys.push_back(kind.family);
  for (const std::string& key : keys) {
    if (mapped(NameKind::tile, key) != nullptr) return answer(NameKind::tile, key, "", true, count);
  }
  const std::string guess = guess_tile(kind);
  // A tileset has hundreds of nameless tiles, which would drown the list.
  if (names.empty() && guess == "layer") return {kind.id, guess};
  return answer(NameKind::tile, names.empty() ? kind.id : names[0], guess, guess != "layer", count);
}

Guesser::Answer Guesser::object_class(const SourceEntity& entity) {
  constexpr NameKind kind = NameKind::object_class;
  const auto by = [&](const std::string& name, const std::string& guess) {
    return answer(kind, name, guess.empty() ? "decor" : guess, !guess.empty(), 1);
  };
  if (const std::string variant = variant_of(entity); !variant.empty()) {
    const std::string name = entity.kind + ":" + variant;
    if (mapped(kind, name) != nullptr || mapped(kind, entity.kind) == nullptr)
      return by(name, guess_class(variant));
  }
  // The class says most, then the name; a layer speaks only for objects that have no class.
  std::vector<std::string> clues = {
      entity.kind, mapped(kind, entity.name) != nullptr ? entity.name : without_number(entity.name)};
  clues.insert(clues.end(), entity.tags.begin(), entity.tags.end());
  if (entity.kind.empty()) clues.push_back(entity.layer);
  std::erase(clues, "");
  for (const std::string& clue : clues) {
    if (!guess_class(clue).empty() || mapped(kind, clue) != nullptr) return by(clue, guess_class(clue));
  }
  const bool solid =
      !entity.solid_parts.empty() || (entity.kind.empty() && stops_the_player(Words(entity.layer_words)));
  return by(clues.empty() ? "" : clues[0], solid ? "wall" : "");
}

Guesser::Answer Guesser::field(const SourceField& field, const Type& type) {
  const std::string_view guess = guess_field(field, type);
  return answer(NameKind::field, field.name, guess, guess != "props", 1);
}

std::vector<Guess> Guesser::guesses() const {
  std::vector<Guess> all;
  for (const auto& [key, guess] : guesses_) all.push_back(guess);
  return all;
}

std::vector<Guesser::Key> Guesser::unused_answers() const {
  std::set<Key> used;
  for (const auto& [key, guess] : guesses_) used.insert({key.first, lower_case(key.second)});
  std::vector<Key> unused;
  for (const auto& [key, meaning] : written_) {
    if (!used.contains({key.first, lower_case(key.second)})) unused.push_back(key);
  }
  return unused;
}

}  // namespace waydown::import
