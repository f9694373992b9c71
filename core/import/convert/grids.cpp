#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/text.hpp"
#include "core/import/convert/conversion.hpp"
#include "core/import/convert/exported.hpp"

namespace waydown::import {
namespace {

Guesser::CellCounts count_cells(const SourceGrid& grid) {
  Guesser::CellCounts counts;
  for (const Patch& patch : grid.patches) {
    for (auto run = patch.cells.begin(); run != patch.cells.end();) {
      const auto end = std::find_if(run, patch.cells.end(), [&](std::uint16_t kind) { return kind != *run; });
      if (*run != 0) counts[*run] += static_cast<std::size_t>(end - run);
      run = end;
    }
  }
  return counts;
}

/// A tile is as large as the cells of the finest layer of walls.
void size_level(Conversion& conversion, const std::vector<std::string_view>& layers) {
  const SourceLevel& source = conversion.source;
  std::optional<Point> finest;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    if (layers[i] == "wall" && (!finest || source.grids[i].cell.x < finest->x)) finest = source.grids[i].cell;
  }
  conversion.tile_size = finest.value_or(source.tile);
  const double width = std::max(1.0, std::ceil(source.bounds.w / conversion.tile_size.x));
  const double height = std::max(1.0, std::ceil(source.bounds.h / conversion.tile_size.y));
  if (std::max(width, height) > limits::max_side) {
    throw Error{.kind = "limit",
                .cause = fmt::format("level '{}' is {} by {} tiles, more than the limit of {} a side",
                                     source.name, width, height, limits::max_side)};
  }
  conversion.level.width = static_cast<int>(width);
  conversion.level.height = static_cast<int>(height);
  conversion.tiles.spend(static_cast<std::size_t>(width * height));
}

/// Calls `visit(kind, box)` for each cell that is not empty.
template <class Visit>
void for_each_cell(const SourceGrid& grid, Visit visit) {
  for (const auto& [area, cells] : grid.patches) {
    std::size_t i = 0;
    for (int y = area.y; y < area.y + area.h; ++y) {
      for (int x = area.x; x < area.x + area.w; ++x, ++i) {
        if (cells[i] == 0) continue;
        visit(cells[i], Box{x * grid.cell.x + grid.offset.x, y * grid.cell.y + grid.offset.y, grid.cell.x,
                            grid.cell.y});
      }
    }
  }
}

void add_tile_entity(Conversion& conversion, const SourceGrid& grid, const TileKind& kind, Box box) {
  if (conversion.tile_entities.size() + conversion.source.entities.size() >= limits::max_objects) {
    throw Error{.kind = "limit",
                .cause = "tiles make more objects than the limit of " + with_commas(limits::max_objects)};
  }
  constexpr std::size_t cost_of_an_object = 1000;
  conversion.work.spend(cost_of_an_object + 4 * (kind.id.size() + kind.name.size() + grid.name.size()));
  conversion.tile_entities.push_back({.kind = kind.name.empty() ? kind.id : kind.name,
                                      .layer = grid.name,
                                      .box = box,
                                      .anchor = box.centre()});
}

enum class CellUse : std::uint8_t { none, floor, wall, object };

CellUse cell_use(std::string_view layer, std::string_view tile) {
  if (tile == "object") return CellUse::object;
  if (tile == "wall" || (tile == "layer" && layer == "wall")) return CellUse::wall;
  return tile == "floor" || layer == "floor" ? CellUse::floor : CellUse::none;
}

void paint_grid(Conversion& conversion, const SourceGrid& grid, const std::vector<CellUse>& uses,
                bool walls) {
  std::size_t outside = 0;
  for_each_cell(grid, [&](std::uint16_t kind, Box box) {
    if (uses[kind] == CellUse::none || (uses[kind] == CellUse::wall) != walls) return;
    if (!conversion.paint(conversion.tiles_of(box), walls ? '#' : '.')) ++outside;
    if (uses[kind] == CellUse::object)
      add_tile_entity(conversion, grid, conversion.source.tile_kinds[kind], box);
  });
  if (outside > 0) {
    conversion.notes.add("Cells outside the map are left out",
                         fmt::format("{} of {}", with_commas(outside), grid.name));
  }
}

}  // namespace

void convert_grids(Conversion& conversion) {
  const SourceLevel& source = conversion.source;
  std::vector<Guesser::CellCounts> counts;
  for (const SourceGrid& grid : source.grids) counts.push_back(count_cells(grid));
  const std::vector<std::string_view> layers = conversion.guesser.layers(source, counts);
  size_level(conversion, layers);

  bool has_floor_layer = false;
  for (std::size_t i = 0; i < layers.size(); ++i)
    has_floor_layer |= layers[i] == "floor" && !counts[i].empty();
  conversion.floor.assign(conversion.level.height,
                          std::string(conversion.level.width, has_floor_layer ? '#' : '.'));

  // Walls are painted last, so that they win wherever their layer lies.
  std::vector<CellUse> uses(source.tile_kinds.size());
  for (const bool walls : {false, true}) {
    for (std::size_t i = 0; i < layers.size(); ++i) {
      if (counts[i].empty()) continue;
      if (!walls && source.grids[i].use != SourceGrid::Use::logic && !is_exported(source)) {
        conversion.notes.add("The pictures of tile layers are not carried over", source.grids[i].name);
      }
      if (layers[i] == "ignore") continue;
      for (const auto& [kind, count] : counts[i]) {
        uses[kind] = cell_use(layers[i], conversion.guesser.tile(source.tile_kinds[kind], walls ? 0 : count));
      }
      paint_grid(conversion, source.grids[i], uses, walls);
    }
  }
}

}  // namespace waydown::import
