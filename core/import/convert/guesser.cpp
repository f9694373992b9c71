#include "core/import/convert/guesser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/base/text.hpp"
#include "core/import/words.hpp"
#include "core/level/vocabulary.hpp"

namespace waydown::import {
namespace {

using Meanings = std::pair<std::string_view, std::string_view>;

constexpr std::string_view ornament_words =
    "deco decor decoration detail shadow overlay background foreground bg fg top roof";

constexpr Meanings class_words[] = {
    {"key", "key keycard"},
    {"door", "door gate portcullis barrier"},
    {"button", "button switch lever plate"},
    {"chest", "chest"},
    {"treasure", "treasure coin gem gold diamond jewel"},
    {"monster", "monster enemy mob boss"},
    {"announcer", "announcer message popup sign signpost hint dialog dialogue text tutorial"},
    {"trigger", "trigger tripwire sensor"},
    {"relay", "relay repeater"},
    {"counter", "counter"},
};

std::string_view guess_class(std::string_view name) {
  const Words words(name);
  if (words.has("exit waydown goal finish stair staircase") || words.only("level end")) {
    if (!words.has("sign button switch lever key up level") || words.has("waydown") ||
        words.ends_with("end exit"))
      return "waydown";
  }
  // The last word names the thing: a DoorKey is a key, and a KeyDoor is a door.
  for (auto word = words.all().rbegin(); word != words.all().rend(); ++word) {
    for (const auto& [meaning, list] : class_words) {
      if (Words::is_listed(*word, list)) return meaning;
    }
  }
  if (words.has("start player hero spawn spawnpoint playerstart entrance") &&
      words.only("start player hero spawn spawnpoint playerstart entrance point position pos level")) {
    return "start";
  }
  const bool gives_way = words.has("secret fake false breakable moving");
  return words.ends_with("wall collision collider solid obstacle") && !gives_way ? "wall" : "decor";
}

std::string_view guess_tile(const TileKind& kind) {
  const Words words(kind.name);
  const std::string_view object = guess_class(kind.name);
  if (object != "decor" && object != "wall") return "object";
  if (kind.solid || words.has(wall_words)) return "wall";
  return words.has("floor ground walkable path grass ladder") ? "floor" : "layer";
}

/// Empty when the layer's names say nothing.
std::string_view guess_layer_by_name(const SourceGrid& grid) {
  if (grid.use == SourceGrid::Use::derived) return "ignore";
  for (const Words& words : {Words(grid.name), Words(grid.group)}) {
    if (words.has(ornament_words) && words.size() > 1) return "tiles";
    if (words.has(wall_words)) return "wall";
    if (words.has("floor ground walkable")) return "floor";
  }
  return {};
}

std::string_view guess_integer_grid(const SourceLevel& level, const Guesser::CellCounts& cells) {
  std::string_view meaning = cells.empty() ? "wall" : "tiles";
  for (const auto& [index, count] : cells) {
    const TileKind& kind = level.tile_kinds[index];
    if (Words(kind.name).has("floor walkable")) return "floor";
    if (kind.name.empty() || guess_tile(kind) == "wall") meaning = "wall";
  }
  return meaning;
}

std::string_view guess_field(const SourceField& field, ObjectType type) {
  const Words words(field.name);
  const bool has_lock = type == ObjectType::door || type == ObjectType::chest || type == ObjectType::waydown;
  if (has_lock && words.has("lock locked key")) return "lock";
  if (words.ends_with("by source") ||
      (type == ObjectType::door && words.has("button switch lever trigger"))) {
    if (field.json != "true" && field.json != "false") return "source";
  }
  if (type == ObjectType::monster && words.has("patrol path route waypoint")) return "patrol";
  if (!field.references.empty()) return "target";
  if (words.only("hidden invisible is start")) return words.has("hidden invisible") ? "hidden" : "props";
  if (type == ObjectType::door && words.only("open opened is start"))
    return words.has("open opened") ? "open" : "props";
  if (!can_fire(type)) return "props";
  if (words.ends_with("target open activate trigger door") && field.json != "true" && field.json != "false")
    return "target";
  if (words.ends_with("message text msg dialog dialogue say line hint")) return "messages";
  if (type == ObjectType::key && words.ends_with("color colour key type kind")) return "color";
  if (type == ObjectType::chest && words.has("content contain give loot item")) return "gives";
  return type == ObjectType::counter && words.has("count") ? "count" : "props";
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

Guesser::Guesser(const Mapping& mapping) {
  for (const auto& [key, meaning] : mapping) mapping_[{key.first, lower_case(key.second)}] = meaning;
}

std::optional<std::string_view> Guesser::mapped(NameKind kind, std::string_view name) const {
  const auto found = mapping_.find({kind, lower_case(name)});
  return found == mapping_.end() ? std::nullopt : std::optional(found->second);
}

std::string_view Guesser::answer(NameKind kind, const std::string& name, std::string_view guess,
                                 std::size_t count) {
  const auto chosen = mapped(kind, name);
  const std::string_view meaning = chosen.value_or(guess);
  Guess& row =
      guesses_.try_emplace({kind, name}, Guess{kind, name, meaning, chosen.has_value()}).first->second;
  // A field such as `type` means something on a key and nothing elsewhere; the list shows what it means.
  if (row.count == 0 || row.meaning == "props") row.meaning = meaning;
  row.count += count;
  return meaning;
}

std::vector<std::string_view> Guesser::layers(const SourceLevel& level,
                                              const std::vector<CellCounts>& cells) {
  std::vector<std::string_view> meanings;
  for (std::size_t i = 0; i < level.grids.size(); ++i) {
    const SourceGrid& grid = level.grids[i];
    meanings.push_back(mapped(NameKind::layer, grid.name).value_or(guess_layer_by_name(grid)));
    if (meanings[i].empty() && grid.use == SourceGrid::Use::logic)
      meanings[i] = guess_integer_grid(level, cells[i]);
  }
  // With no layer of walls, what is painted is the floor. With one, a layer that says nothing is scenery.
  const bool has_walls = std::ranges::count(meanings, "wall") > 0;
  for (std::size_t i = 0; i < meanings.size(); ++i) {
    std::size_t count = 0;
    for (const auto& [kind, of_kind] : cells[i]) count += of_kind;
    meanings[i] = answer(NameKind::layer, level.grids[i].name,
                         !meanings[i].empty() ? meanings[i]
                         : has_walls          ? "tiles"
                                              : "floor",
                         count);
  }
  return meanings;
}

std::string_view Guesser::tile(const TileKind& kind, std::size_t count) {
  const bool by_id = kind.name.empty() || mapped(NameKind::tile, kind.id);
  // A tileset has hundreds of nameless tiles, which would drown the list.
  if (by_id && !kind.solid && !mapped(NameKind::tile, kind.id)) return "layer";
  return answer(NameKind::tile, by_id ? kind.id : kind.name, guess_tile(kind), count);
}

std::string_view Guesser::object_class(const SourceEntity& entity) {
  constexpr NameKind kind = NameKind::object_class;
  if (const std::string variant = variant_of(entity); !variant.empty()) {
    const std::string name = entity.kind + ":" + variant;
    if (mapped(kind, name) || !mapped(kind, entity.kind)) return answer(kind, name, guess_class(variant), 1);
  }
  // The class says most, then the name; a layer speaks only for objects that have no class.
  std::string first;
  const std::string name = mapped(kind, entity.name) ? entity.name : without_number(entity.name);
  for (const std::string& clue : {entity.kind, name, entity.kind.empty() ? entity.layer : std::string()}) {
    if (clue.empty()) continue;
    const std::string_view guess = guess_class(clue);
    if (guess != "decor" || mapped(kind, clue)) return answer(kind, clue, guess, 1);
    if (first.empty()) first = clue;
  }
  return answer(kind, first, "decor", 1);
}

std::string_view Guesser::field(const SourceField& field, ObjectType type) {
  return answer(NameKind::field, field.name, guess_field(field, type), 1);
}

std::vector<Guess> Guesser::guesses() const {
  std::vector<Guess> all;
  for (const auto& [key, guess] : guesses_) all.push_back(guess);
  return all;
}

void Guesser::note_unused_answers(Notes& notes) const {
  std::set<Key> used;
  std::map<NameKind, std::vector<std::string_view>> names;
  for (const auto& [key, guess] : guesses_) {
    used.insert({key.first, lower_case(key.second)});
    names[key.first].push_back(key.second);
  }
  for (const auto& [key, meaning] : mapping_) {
    if (used.contains(key)) continue;
    const std::string meant = nearest_name(key.second, names[key.first]);
    notes.add(fmt::format("Nothing matches '{}' under {} in the map{}", key.second, section_of(key.first),
                          meant.empty() ? "" : fmt::format("; did you mean '{}'?", meant)));
  }
}

}  // namespace waydown::import
