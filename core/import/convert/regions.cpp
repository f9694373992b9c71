#include "core/import/convert/regions.hpp"

#include <deque>

#include "core/level/layout.hpp"

namespace waydown::import {

void Regions::set_class(Rect area, std::uint8_t tile_class) {
  area = intersection(area, conversion_.level.bounds());
  conversion_.job.work.spend(static_cast<std::size_t>(area.w) * area.h);
  for_each_tile_of(area, [&](Tile tile) { classes_[index_of(tile)] = tile_class; });
}

int Regions::region_at(Tile from) {
  if (!conversion_.is_floor(from)) return none;
  if (labels_[index_of(from)] != none) return labels_[index_of(from)];
  const int region = labels_[index_of(from)] = static_cast<int>(sizes_.size());
  int& size = sizes_.emplace_back();
  for (std::deque<Tile> edge = {from}; !edge.empty(); edge.pop_front(), ++size) {
    for (const Tile step : four_steps) {
      const Tile next = edge.front() + step;
      if (!conversion_.is_floor(next) || labels_[index_of(next)] != none || class_at(next) != class_at(from))
        continue;
      labels_[index_of(next)] = region;
      edge.push_back(next);
    }
  }
  return region;
}

}  // namespace waydown::import
