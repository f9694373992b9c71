#include "core/import/tiled/shapes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/base/numbers.hpp"
#include "core/base/text.hpp"

namespace waydown::import {

std::vector<Point> outline_points(const TiledNode& object, const char* shape) {
  std::vector<Point> points;
  if (object.json()) {
    object.for_each("", shape, [&](const TiledNode& at) {
      points.push_back({at.number("x").value_or(0), at.number("y").value_or(0)});
    });
    return points;
  }
  for (std::string_view rest = trim(object.xml().child(shape).attribute("points").value()); !rest.empty();) {
    const std::string_view pair = rest.substr(0, rest.find(' '));
    const std::size_t comma = pair.find(',');
    const auto x = parse_number(pair.substr(0, comma));
    const auto y = comma == std::string_view::npos ? std::nullopt : parse_number(pair.substr(comma + 1));
    if (!x || !y || std::max(std::abs(*x), std::abs(*y)) > longest_length)
      object.refuse("points must be pairs of x,y");
    points.push_back({*x, *y});
    rest = trim(rest.substr(pair.size()));
  }
  return points;
}

std::vector<Point> placed(std::vector<Point> points, Point origin, double degrees) {
  const double sine = std::sin(degrees * std::numbers::pi / 180);
  const double cosine = std::cos(degrees * std::numbers::pi / 180);
  for (Point& point : points)
    point = {origin.x + (point.x * cosine - point.y * sine), origin.y + (point.x * sine + point.y * cosine)};
  return points;
}

std::vector<Point> corners_of(Box box) {
  return {{box.x, box.y}, {box.x + box.w, box.y}, {box.x + box.w, box.y + box.h}, {box.x, box.y + box.h}};
}

Box bounds_of(const std::vector<Point>& points) {
  const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
  return {left.x, top.y, right.x - left.x, bottom.y - top.y};
}

}  // namespace waydown::import
