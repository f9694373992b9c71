// Turns the objects that are walls into wall tiles.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/import/convert/conversion.hpp"
#include "core/import/words.hpp"
#include "core/level/layout.hpp"

namespace waydown::import {
namespace {

bool is_inside(const std::vector<Point>& polygon, Point point) {
  bool inside = false;
  Point a = polygon.back();
  for (const Point b : polygon) {
    if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x))
      inside = !inside;
    a = b;
  }
  return inside;
}

class WallPainter {
 public:
  WallPainter(Conversion& conversion, const Draft& wall)
      : conversion_(conversion), map_(*wall.map), tile_(conversion.dungeon.tile_size) {}

  void box(Box box) {
    conversion_.paint(map_, conversion_.tiles_of(map_, box), '#');
    fits_ = fits_ && is_near({box.x, box.y}, 0) && is_near({box.x + box.w, box.y + box.h}, 0);
  }

  void polygon(const std::vector<Point>& points, Box bounds) {
    const Tile first = conversion_.tile_at(map_, {bounds.x, bounds.y});
    const Rect area = intersection(
        span_of(first, conversion_.tile_at(map_, {bounds.x + bounds.w, bounds.y + bounds.h})), map_.area);
    conversion_.job.work.spend(static_cast<std::size_t>(area.w) * area.h * points.size());
    bool any = false;
    for_each_tile_of(area, [&](Tile tile) {
      const Point middle{map_.source.bounds.x + (tile.x - map_.area.x + 0.5) * tile_.x,
                         map_.source.bounds.y + (tile.y - map_.area.y + 0.5) * tile_.y};
      if (is_inside(points, middle)) any = conversion_.paint(map_, {tile.x, tile.y}, '#');
    });
    // A sliver holds no tile's middle, and still stops the player.
    if (!any) line(points, bounds);
    for (std::size_t i = 0; i < points.size(); ++i)
      fits_ = fits_ && is_near(points[i], 0) && is_straight(points[i], points[(i + 1) % points.size()]);
  }

  void line(const std::vector<Point>& points, Box bounds) {
    // A line along the edge of two tiles takes the outer one, which leaves whole the room that it encloses.
    const auto outward = [&](Point at) {
      const Point centre = bounds.centre();
      return conversion_.tile_at(
          map_, {at.x + (at.x < centre.x ? -0.01 : 0.01), at.y + (at.y < centre.y ? -0.01 : 0.01)});
    };
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Point a = points[i == 0 ? 0 : i - 1];
      const Point b = points[i];
      const double length = std::max(std::abs(b.x - a.x) / tile_.x, std::abs(b.y - a.y) / tile_.y);
      const auto steps = static_cast<std::size_t>(2 * length) + 1;
      conversion_.job.work.spend(10 * steps);
      for (std::size_t step = 0; step <= steps; ++step) {
        const double share = static_cast<double>(step) / static_cast<double>(steps);
        const Tile tile = outward({std::lerp(a.x, b.x, share), std::lerp(a.y, b.y, share)});
        conversion_.paint(map_, {tile.x, tile.y}, '#');
      }
      fits_ = fits_ && is_near(b, 0.5) && is_straight(a, b);
    }
  }

  /// Whether tiles can say just what the shapes do.
  bool fits() const { return fits_; }

 private:
  /// Within a quarter of a tile of a tile's corner, or with a `shift` of a half, of its middle.
  bool is_near(Point point, double shift) const {
    return std::abs(std::remainder(point.x / tile_.x - shift, 1)) <= 0.25 &&
           std::abs(std::remainder(point.y / tile_.y - shift, 1)) <= 0.25;
  }
  bool is_straight(Point a, Point b) const {
    return std::abs(a.x - b.x) < tile_.x / 2 || std::abs(a.y - b.y) < tile_.y / 2;
  }

  Conversion& conversion_;
  MapPart& map_;
  Point tile_;
  bool fits_ = true;
};

}  // namespace

void paint_wall_shape(Conversion& conversion, const Draft& wall) {
  const SourceEntity& entity = wall.entity();
  WallPainter painter(conversion, wall);
  if (entity.is_line && !entity.outline.empty()) {
    painter.line(entity.outline, entity.box);
  } else if (!entity.outline.empty()) {
    painter.polygon(entity.outline, entity.box);
  } else if (!entity.solid_parts.empty()) {
    for (const Box part : entity.solid_parts) painter.box(part);
  } else {
    painter.box(entity.box);
  }
  wall.map->has_collision_data |= entity.tile.empty();
  conversion.job.notes.add("Objects became wall tiles", entity.layer);
  if (painter.fits()) return;
  conversion.assume(
      {"wall-off-grid", entity.layer,
       fmt::format("that the walls on layer '{}' that do not follow the grid leave the same ways open "
                   "as the whole tiles that stand for them",
                   entity.layer)},
      wall.drawn_at, entity.layer);
}

}  // namespace waydown::import
