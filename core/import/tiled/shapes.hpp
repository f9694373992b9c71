#pragma once

#include <vector>

#include "core/import/tiled/node.hpp"

namespace waydown::import {

/// The points of a polygon or polyline, relative to the object.
std::vector<Point> outline_points(const TiledNode& object, const char* shape);
/// Turned clockwise about (0, 0), then moved to `origin`.
std::vector<Point> placed(std::vector<Point> points, Point origin, double degrees);
std::vector<Point> corners_of(Box box);
Box bounds_of(const std::vector<Point>& points);

}  // namespace waydown::import
