// Paints the floor from tile layers and integer grids.
#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/import/convert/cells.hpp"
#include "core/import/convert/exported.hpp"
#include "core/import/words.hpp"

namespace waydown::import {
namespace {

enum class CellUse : std::uint8_t { none, floor, wall, object };

struct TileUse {
  CellUse use = CellUse::none;
  Guesser::Answer answer;
  bool doubted = false;
};

CellUse cell_use(std::string_view layer, std::string_view tile) {
  if (tile == "wall" || (tile == "layer" && layer == "wall")) return CellUse::wall;
  if (tile != "floor" && tile != "layer") return CellUse::object;
  return tile == "floor" || layer == "floor" ? CellUse::floor : CellUse::none;
}

void add_painted(Conversion& conversion, MapPart& map, const SourceGrid& grid, const TileKind& kind,
                 const TileUse& use, Box box) {
  if (map.painted.size() + map.source.entities.size() >= limits::max_objects) {
    throw Error{.kind = "limit",
                .cause = "tiles make more objects than the limit of " + with_commas(limits::max_objects)};
  }
  std::size_t cost = 1000 + 4 * (kind.id.size() + kind.name.size() + grid.name.size());
  for (const SourceField& field : kind.fields) cost += 1000 + 8 * (field.name.size() + field.json.size());
  conversion.job.work.spend(cost);
  map.painted.emplace_back(SourceEntity{.kind = conversion.job.guesser.class_of(kind),
                                        .layer = grid.name,
                                        .box = box,
                                        .anchor = box.centre(),
                                        .tile = kind.id,
                                        .fields = kind.fields},
                           use.answer.meaning == "object" ? "" : use.answer.meaning);
}

/// A door that is painted with several tiles is one door, and takes one key.
void join_painted_doors(Conversion& conversion, MapPart& map) {
  std::map<std::string, bool> doors;
  const auto is_painted_door = [&](const SourceEntity& entity, const std::string& type) {
    const auto [entry, fresh] = doors.try_emplace(entity.kind + "\n" + type);
    if (!fresh) return entry->second;
    const TypeRef* found =
        conversion.level.types.find(type.empty() ? conversion.job.guesser.class_meaning(entity.kind) : type);
    return entry->second = found != nullptr && is_door(**found) && (*found)->may_be_wide;
  };
  for (const bool down : {false, true}) {
    std::deque<std::pair<SourceEntity, std::string>> joined;
    std::map<std::tuple<std::string, double, double, double>, SourceEntity*> ends;
    for (auto& [entity, type] : map.painted) {
      const Box box = entity.box;
      SourceEntity* grown = nullptr;
      const bool door = is_painted_door(entity, type);
      const std::string sort =
          door ? entity.layer + "\n" + entity.kind + "\n" + fields_json(entity.fields) : "";
      if (auto before = ends.extract({sort, box.x, box.y, down ? box.w : box.h}); before && door) {
        grown = before.mapped();
        (down ? grown->box.h : grown->box.w) += down ? box.h : box.w;
      } else {
        grown = &joined.emplace_back(std::move(entity), type).first;
      }
      if (door)
        ends[{sort, down ? box.x : box.x + box.w, down ? box.y + box.h : box.y, down ? box.w : box.h}] =
            grown;
    }
    map.painted = std::move(joined);
  }
}

void doubt_tile(Conversion& conversion, const MapPart& map, std::size_t layer, const TileKind& kind,
                const TileUse& use, Tile at) {
  const SourceGrid& grid = map.source.grids[layer];
  const bool wall = use.use == CellUse::wall;
  const auto doubt = [&](const char* sort, const std::string& name, std::string text) {
    conversion.assume({sort,
                       name,
                       std::move(text),
                       {mapping_answer(wall ? "It is floor" : "It is wall", NameKind::tile, name,
                                       wall ? "floor" : "wall")}},
                      at, grid.name);
  };
  const auto doubt_name = [&](const std::string& name) {
    doubt("unknown-tile", name,
          fmt::format("that tiles of '{}' {}", name, wall ? "are wall" : "stop nobody"));
  };
  if (use.answer.mapped || use.use == CellUse::object) return;
  if (kind.partly_solid) {
    conversion.assume(
        {"partly-solid",
         grid.name,
         fmt::format("that tiles on layer '{}' whose collision shapes leave their middle free, such as '{}', "
                     "are wall",
                     grid.name, kind.id),
         {mapping_answer("This one is floor", NameKind::tile, use.answer.name, "floor")}},
        at, grid.name);
  }
  // Where something else says what blocks, a terrain of Tiled's is only a brush.
  const bool is_brush =
      kind.name.empty() && kind.fields.empty() && kind.family.empty() && grid.use != SourceGrid::Use::logic;
  if (use.answer.known || (is_brush && (wall || map.has_collision_data))) return;
  // An integer grid is there for the rules, so each of its values means something.
  const bool one_of_several =
      grid.use == SourceGrid::Use::logic && map.counts[layer].size() > 1 && !map.layers[layer].mapped;
  if (use.answer.name != kind.id || one_of_several) return doubt_name(use.answer.name);
  for (const SourceField& field : flattened(kind.fields)) {
    if (!wall && is_set(field) && !field.texts.empty() && !is_cosmetic(field.name) && !says_solid(field))
      doubt_name(field.name + "=" + field.texts[0]);
  }
}

void paint_grid(Conversion& conversion, MapPart& map, std::size_t layer, bool walls) {
  const SourceGrid& grid = map.source.grids[layer];
  std::vector<TileUse> uses(map.source.tile_kinds.size());
  conversion.job.work.spend(uses.size());
  for (const auto& [kind, count] : map.counts[layer]) {
    uses[kind].answer = conversion.job.guesser.tile(map.source.tile_kinds[kind], walls ? 0 : count);
    uses[kind].use = cell_use(map.layers[layer].meaning, uses[kind].answer.meaning);
  }
  std::size_t outside = 0;
  for_each_cell(grid, [&](std::uint16_t kind, Box box) {
    TileUse& use = uses[kind];
    if ((use.use == CellUse::wall) != walls) return;
    if (!std::exchange(use.doubted, true))
      doubt_tile(conversion, map, layer, map.source.tile_kinds[kind], use,
                 conversion.tile_at(map, box.centre()));
    if (use.use == CellUse::none) return;
    if (!conversion.paint(map, conversion.tiles_of(map, box), walls ? '#' : '.')) ++outside;
    if (use.use == CellUse::object) add_painted(conversion, map, grid, map.source.tile_kinds[kind], use, box);
  });
  if (outside > 0) {
    conversion.job.notes.add("Cells outside the map are left out",
                             fmt::format("{} of {}", with_commas(outside), grid.name));
  }
}

/// Whether the layer, or a tile on it, is there to say what blocks.
bool holds_collision_data(Conversion& conversion, const MapPart& map, std::size_t layer) {
  const SourceGrid& grid = map.source.grids[layer];
  const Guesser::Answer& answer = map.layers[layer];
  if (answer.meaning == "ignore" || map.counts[layer].empty()) return false;
  if (answer.meaning == "wall" &&
      (grid.solid == true || grid.use == SourceGrid::Use::logic || names_collision_data(grid.name)))
    return true;
  return std::ranges::any_of(map.counts[layer], [&](const auto& entry) {
    const Guesser::Answer tile = conversion.job.guesser.tile(map.source.tile_kinds[entry.first], 0);
    return tile.meaning == "wall" && !tile.mapped;
  });
}

}  // namespace

void convert_grids(Conversion& conversion, MapPart& map) {
  bool has_floor_layer = false;
  for (std::size_t i = 0; i < map.layers.size(); ++i) {
    has_floor_layer |= map.layers[i].meaning == "floor" && !map.counts[i].empty();
    map.has_collision_data |= holds_collision_data(conversion, map, i);
  }
  conversion.paint(map, map.area, has_floor_layer ? ' ' : '.');

  // Walls are painted last, so that they win wherever their layer lies.
  for (const bool walls : {false, true}) {
    for (std::size_t i = 0; i < map.layers.size(); ++i) {
      if (map.counts[i].empty()) continue;
      if (!walls && map.source.grids[i].use != SourceGrid::Use::logic && !is_exported(map.source))
        conversion.job.notes.add("The pictures of tile layers are not carried over",
                                 map.source.grids[i].name);
      if (map.layers[i].meaning != "ignore") paint_grid(conversion, map, i, walls);
    }
  }
  if (conversion.job.in_place) join_painted_doors(conversion, map);
}

}  // namespace waydown::import
