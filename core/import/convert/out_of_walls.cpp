// Other editors draw a button on the wall that it is mounted on. Here it has to be stepped on.
#include <fmt/format.h>

#include <deque>
#include <tuple>

#include "core/import/convert/conversion.hpp"
#include "core/level/layout.hpp"

namespace waydown::import {
namespace {

/// The stretches of floor between walls and the doors that only a wire opens.
class FloorRegions {
 public:
  explicit FloorRegions(Conversion& conversion)
      : conversion_(conversion),
        labels_(static_cast<std::size_t>(conversion.level.width) * conversion.level.height) {
    for (const Draft& draft : conversion.drafts) {
      if (draft.object.type != ObjectType::door || !draft.targeted || !draft.object.place) continue;
      const Rect area = intersection(*draft.object.place, conversion.level.bounds());
      conversion.work.spend(static_cast<std::size_t>(area.w) * area.h);
      for (int i = 0; i < area.w * area.h; ++i) label({area.x + i % area.w, area.y + i / area.w}) = barrier;
    }
    for (const Draft& draft : conversion.drafts) {
      if (!draft.object.place || !is_open(draft.object.place->corner())) continue;
      Region& region = region_at(draft.object.place->corner());
      region.has_start |= draft.object.type == ObjectType::start;
      ++region.objects;
    }
  }

  bool is_open(Tile tile) { return conversion_.is_floor(tile) && label(tile) != barrier; }

  /// Higher for the side of a wall that the player is more likely to be on.
  std::tuple<bool, int, int> rank(Tile tile) {
    const Region& region = region_at(tile);
    return {region.has_start, region.objects, region.tiles};
  }

 private:
  struct Region {
    bool has_start = false;
    int objects = 0;
    int tiles = 0;
  };
  static constexpr int barrier = -1;

  int& label(Tile tile) { return labels_[tile.y * conversion_.level.width + tile.x]; }

  Region& region_at(Tile from) {
    if (label(from) > 0) return regions_[label(from) - 1];
    Region& region = regions_.emplace_back();
    label(from) = static_cast<int>(regions_.size());
    for (std::deque<Tile> edge = {from}; !edge.empty(); edge.pop_front(), ++region.tiles) {
      for (const Tile step : {Tile{1, 0}, Tile{-1, 0}, Tile{0, 1}, Tile{0, -1}}) {
        const Tile next = edge.front() + step;
        if (!conversion_.is_floor(next) || label(next) != 0) continue;
        label(next) = label(from);
        edge.push_back(next);
      }
    }
    return region;
  }

  Conversion& conversion_;
  std::vector<int> labels_;
  std::vector<Region> regions_;
};

bool needs_floor(const Draft& draft) {
  const Object& object = draft.object;
  if (draft.exported || !object.place || object.place->w > 1 || object.place->h > 1) return false;
  return object.type != ObjectType::decor && object.type != ObjectType::counter &&
         object.type != ObjectType::door;
}

}  // namespace

void move_out_of_walls(Conversion& conversion) {
  // A door is a gap in the wall, though many maps draw the wall right across it.
  for (const Draft& draft : conversion.drafts) {
    if (draft.exported || draft.object.type != ObjectType::door) continue;
    const Rect area = *draft.object.place;
    if (conversion.is_floor(area.corner()) || conversion.is_floor(area.centre())) continue;
    conversion.paint(area, '.');
    conversion.notes.add("Drawn over a wall, so the tiles under the door are now floor", draft.object.id);
  }
  std::optional<FloorRegions> regions;
  for (Draft& draft : conversion.drafts) {
    if (!needs_floor(draft) || conversion.is_floor(draft.object.place->corner())) continue;
    if (!regions) regions.emplace(conversion);
    const Tile from = draft.object.place->corner();
    std::optional<Tile> best;
    for (const Tile step : {Tile{0, 1}, Tile{-1, 0}, Tile{1, 0}, Tile{0, -1}}) {
      if (regions->is_open(from + step) && (!best || regions->rank(from + step) > regions->rank(*best)))
        best = from + step;
    }
    if (!best) continue;
    draft.object.place = Rect{best->x, best->y};
    conversion.notes.add(
        "Drawn on a wall, so moved to the floor tile beside it; the wall stays",
        fmt::format("{} from ({}, {}) to ({}, {})", draft.object.id, from.x, from.y, best->x, best->y));
  }
}

}  // namespace waydown::import
