#include "core/import/dungeon.hpp"

#include <fmt/format.h>

#include <cmath>
#include <regex>

#include "core/import/side/selector.hpp"

namespace waydown::import {

std::optional<MapSpot> Dungeon::spot_of(Tile tile) const {
  for (const PlacedMap& map : maps) {
    if (!map.area.contains(tile)) continue;
    const Tile inside = tile - map.area.corner();
    const Point pixel{map.first.x + inside.x * tile_size.x, map.first.y + inside.y * tile_size.y};
    return MapSpot{&map,
                   {static_cast<int>(std::lround(pixel.x / tile_size.x)),
                    static_cast<int>(std::lround(pixel.y / tile_size.y))},
                   pixel};
  }
  return std::nullopt;
}

std::string Dungeon::place_text(Tile tile) const {
  const std::optional<MapSpot> spot = spot_of(tile);
  return spot ? fmt::format("{}/{},{}", escaped(spot->map->name), spot->tile.x, spot->tile.y) : "";
}

std::string Dungeon::in_map_terms(const std::string& message) const {
  static const std::regex tile(R"(((?:to|at) )(\d{1,4}),(\d{1,4})\b|(\()(\d{1,4}), (\d{1,4})(?=\)))");
  std::string out;
  auto rest = message.begin();
  for (std::smatch found; std::regex_search(rest, message.end(), found, tile); rest = found[0].second) {
    const int first = found[1].matched ? 1 : 4;
    const std::optional<MapSpot> spot = spot_of({std::stoi(found[first + 1]), std::stoi(found[first + 2])});
    out += found.prefix().str();
    out += !spot ? found.str()
                 : fmt::format("{}{}{},{}", found.str(first), maps.size() > 1 ? spot->map->name + "/" : "",
                               spot->tile.x, spot->tile.y);
  }
  return out.append(rest, message.end());
}

std::string Dungeon::whereabouts(const std::string& object, std::optional<Tile> at, std::string layer) const {
  if (const auto origin = origins.find(object); origin != origins.end()) {
    at = origin->second.at;
    layer = origin->second.layer;
  }
  const std::optional<MapSpot> spot = at ? spot_of(*at) : std::nullopt;
  if (!spot) return {};
  return fmt::format("map {}, {}tile {},{}", spot->map->name, layer.empty() ? "" : "layer " + layer + ", ",
                     spot->tile.x, spot->tile.y);
}

void drop_warnings_about_parts(const Level& level, std::vector<Problem>& findings) {
  if (level.map_art == nullptr) return;
  std::erase_if(findings, [&](const Problem& finding) {
    return finding.kind == "unreachable" && level.map_art->unseen.contains(finding.object);
  });
}

}  // namespace waydown::import
