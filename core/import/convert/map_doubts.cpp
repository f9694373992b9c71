// What was not understood of the files and layers, and could change the verdict.
#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/import/convert/cells.hpp"
#include "core/import/convert/exported.hpp"
#include "core/import/words.hpp"

namespace waydown::import {
namespace {

constexpr std::size_t most_layer_answers = 4;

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

/// In a map that has walls of its own, most games let the player walk where nothing is painted.
void doubt_empty_cells(Conversion& conversion, const MapPart& map) {
  Answer answer{"They are floor"};
  std::string layer;
  for (std::size_t i = 0; i < map.layers.size(); ++i) {
    if (map.layers[i].meaning != "floor" || map.counts[i].empty()) continue;
    // The user, or an integer grid, has said what the floor is.
    if (map.layers[i].mapped || map.source.grids[i].use == SourceGrid::Use::logic) return;
    answer.edits.push_back(mapping_answer("", NameKind::layer, map.layers[i].name, "tiles").edits[0]);
    if (layer.empty()) layer = map.layers[i].name;
  }
  if (answer.edits.empty()) return;
  std::optional<Tile> first;
  for_each_tile_of(map.area, [&](Tile tile) {
    if (first || conversion.floor[tile.y][tile.x] != ' ') return;
    if (std::ranges::any_of(four_steps, [&](Tile step) { return conversion.is_floor(tile + step); }))
      first = tile;
  });
  if (!first) return;
  conversion.assume(
      {"empty-is-wall", layer, fmt::format("that the empty cells of layer '{}' are wall", layer), {answer}},
      first, layer);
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

}  // namespace

void doubt_maps(Conversion& conversion) {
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
    map.has_walls ? doubt_empty_cells(conversion, map) : doubt_missing_walls(conversion, map);
    for (std::size_t i = 0; i < map.layers.size(); ++i) doubt_layer(conversion, map, i);
    doubt_side_view(conversion, map);
  }
}

}  // namespace waydown::import
