// Lays the maps of a dungeon out on one grid.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/text.hpp"
#include "core/import/convert/conversion.hpp"

namespace waydown::import {
namespace {

/// Wall between maps that do not meet.
constexpr int gap_between_planes = 3;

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

/// A tile is as large as the cells of the finest layer that has walls.
Point tile_size_of(const Conversion& conversion) {
  std::optional<Point> finest;
  const auto consider = [](std::optional<Point>& best, Point cell) {
    if (!best || cell.x < best->x) best = cell;
  };
  for (const MapPart& map : conversion.maps) {
    std::optional<Point> own;
    for (std::size_t i = 0; i < map.layers.size(); ++i) {
      if (map.layers[i].meaning == "wall" && !map.counts[i].empty()) consider(own, map.source.grids[i].cell);
    }
    consider(finest, own.value_or(map.source.tile));
  }
  return *finest;
}

void require_fit(const Conversion& conversion, double width, double height) {
  if (std::max(width, height) <= limits::max_side) return;
  throw Error{.kind = "limit",
              .cause = fmt::format("level '{}' is {} by {} tiles, more than the limit of {} a side",
                                   conversion.level.name, width, height, limits::max_side)};
}

/// Maps that keep their places towards one another.
struct Plane {
  std::vector<MapPart*> maps;
  Tile size;
};

/// Gives each map its area, from the plane's corner.
void arrange(Conversion& conversion, Plane& plane) {
  const Point tile = conversion.dungeon.tile_size;
  const auto corner_of = [](const MapPart* map) {
    const Point at = map->source.place ? map->source.place->at : Point();
    return Point{at.x + map->source.bounds.x, at.y + map->source.bounds.y};
  };
  Point least = corner_of(plane.maps[0]);
  for (const MapPart* map : plane.maps)
    least = {std::min(least.x, corner_of(map).x), std::min(least.y, corner_of(map).y)};
  for (MapPart* map : plane.maps) {
    const Point exact{(corner_of(map).x - least.x) / tile.x, (corner_of(map).y - least.y) / tile.y};
    const Point at{std::round(exact.x), std::round(exact.y)};
    const Point size{std::max(1.0, std::ceil(map->source.bounds.w / tile.x)),
                     std::max(1.0, std::ceil(map->source.bounds.h / tile.y))};
    require_fit(conversion, at.x + size.x, at.y + size.y);
    map->area = {static_cast<int>(at.x), static_cast<int>(at.y), static_cast<int>(size.x),
                 static_cast<int>(size.y)};
    plane.size = {std::max(plane.size.x, map->area.x + map->area.w),
                  std::max(plane.size.y, map->area.y + map->area.h)};
    if (exact.x != at.x || exact.y != at.y) {
      conversion.assume(
          {"map-off-grid", conversion.level.name,
           fmt::format(
               "that maps such as '{}', which lie between tiles of the world, meet at the nearest tile",
               map->source.name)});
    }
  }
}

std::vector<Plane> planes_of(Conversion& conversion) {
  std::vector<Plane> planes;
  std::map<std::pair<std::size_t, int>, std::size_t> numbers;
  for (MapPart& map : conversion.maps) {
    const std::optional<WorldPlace>& place = map.source.place;
    const bool joined = place && conversion.job.side.layout != Layout::warps;
    const std::size_t number =
        joined ? numbers.try_emplace({place->world, place->depth}, planes.size()).first->second
               : planes.size();
    if (number == planes.size()) planes.emplace_back();
    planes[number].maps.push_back(&map);
  }
  for (Plane& plane : planes) arrange(conversion, plane);
  return planes;
}

/// In rows, which make about a square.
void lay_out(Conversion& conversion, const std::vector<Plane>& planes) {
  double tiles = 0;
  for (const Plane& plane : planes)
    tiles += 1.0 * (plane.size.x + gap_between_planes) * (plane.size.y + gap_between_planes);
  const double row_width = std::min<double>(limits::max_side, 1.5 * std::sqrt(tiles));
  Level& level = conversion.level;
  Tile next;
  for (const Plane& plane : planes) {
    if (next.x > 0 && next.x + plane.size.x > row_width) next = {0, level.height + gap_between_planes};
    for (MapPart* map : plane.maps)
      map->area = {map->area.x + next.x, map->area.y + next.y, map->area.w, map->area.h};
    level.width = std::max(level.width, next.x + plane.size.x);
    level.height = std::max(level.height, next.y + plane.size.y);
    require_fit(conversion, level.width, level.height);
    next.x += plane.size.x + gap_between_planes;
  }
}

}  // namespace

std::vector<std::vector<std::size_t>> group_maps(const Job& job) {
  const Layout layout =
      job.side.layout == Layout::file && !job.side.maps.empty() ? Layout::edges : job.side.layout;
  std::vector<std::vector<std::size_t>> groups;
  std::map<std::size_t, std::size_t> worlds;
  for (std::size_t i = 0; i < job.source.levels.size(); ++i) {
    const std::optional<WorldPlace>& place = job.source.levels[i].place;
    std::size_t group = layout == Layout::edges || layout == Layout::warps ? 0 : groups.size();
    if (layout == Layout::file && place) group = worlds.try_emplace(place->world, group).first->second;
    if (group == groups.size()) groups.emplace_back();
    groups[group].push_back(i);
  }
  return groups;
}

void place_maps(Conversion& conversion) {
  for (MapPart& map : conversion.maps) {
    for (const SourceGrid& grid : map.source.grids) map.counts.push_back(count_cells(grid));
    map.layers = conversion.job.guesser.layers(map.source, map.counts);
  }
  conversion.dungeon.tile_size = tile_size_of(conversion);
  lay_out(conversion, planes_of(conversion));
  const Level& level = conversion.level;
  conversion.job.tiles.spend(static_cast<std::size_t>(level.width) * level.height);
  // Until a map paints its area, a tile that is not this is another map's.
  constexpr char unclaimed = '#';
  conversion.floor.assign(level.height, std::string(level.width, unclaimed));
  for (MapPart& map : conversion.maps) {
    const SourceLevel& source = map.source;
    conversion.dungeon.maps.push_back(
        {source.name,
         source.file,
         map.area,
         {source.bounds.x, source.bounds.y},
         static_cast<std::size_t>(&source - conversion.job.source.levels.data())});
    for (int y = map.area.y; y < map.area.y + map.area.h; ++y) {
      const std::size_t taken =
          std::string_view(conversion.floor[y]).substr(map.area.x, map.area.w).find_first_not_of(unclaimed);
      if (taken == std::string_view::npos) continue;
      conversion.assume(
          {"maps-overlap",
           source.name,
           fmt::format("that where map '{}' overlaps an earlier one, only its own walls count", source.name),
           {{"The maps meet only by warps", {{{"layout"}, json_string("warps")}}},
            {"Each map is a level", {{{"layout"}, json_string("separate")}}}}},
          Tile{map.area.x + static_cast<int>(taken), y});
      break;
    }
    conversion.paint(map, map.area, ' ');
  }
}

}  // namespace waydown::import
