#include "core/import/dungeon.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/import/side/selector.hpp"

namespace waydown::import {

std::optional<MapSpot> Dungeon::spot_of(Tile tile) const {
  for (const PlacedMap& map : maps) {
    if (!map.area.contains(tile)) continue;
    const Tile inside = tile - map.area.corner();
    const Point pixel{map.first.x + inside.x * tile_size.x, map.first.y + inside.y * tile_size.y};
    return MapSpot{&map,
                   {static_cast<int>(std::lround(pixel.x / tile_size.x)), static_cast<int>(std::lround(pixel.y / tile_size.y))},
                   pixel};
  }
  return std::nullopt;
}

std::string Dungeon::place_text(Tile tile) const {
  const std::optional<MapSpot> spot = spot_of(tile);
  return spot ? fmt::format("{}/{},{}", escaped(spot->map->name), spot->tile.x, spot->tile.y) : "";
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

}  // namespace waydown::import
