#include "editor/art/pixel_painter.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <unordered_map>

#include "core/level/layout.hpp"

namespace waydown::art {
namespace {

float distance_to_segment(Point point, Point a, Point b) {
  const Point step = b - a;
  const Point offset = point - a;
  const float squared = std::max(1e-6F, step.x * step.x + step.y * step.y);
  const Point gap = offset - step * std::clamp((offset.x * step.x + offset.y * step.y) / squared, 0.0F, 1.0F);
  return std::sqrt(gap.x * gap.x + gap.y * gap.y);
}

int nearest_pixel(float position) { return static_cast<int>(std::floor(position + 0.5F)); }

/// Visits pixels from `a` to `b`, at most `stride` apart. The part outside `bounds` costs nothing.
template <class Visitor>
void walk(Point a, Point b, int stride, Rect bounds, Visitor visit) {
  const Point way = b - a;
  float first = 0;
  float last = 1;
  for (const auto& [from, length, size] :
       {std::tuple(a.x, way.x, bounds.w), std::tuple(a.y, way.y, bounds.h)}) {
    if (length == 0) continue;
    const float at_zero = -from / length;
    const float at_size = (static_cast<float>(size) - from) / length;
    first = std::max(first, std::min(at_zero, at_size));
    last = std::min(last, std::max(at_zero, at_size));
  }
  if (first > last) return;
  const int steps =
      1 + static_cast<int>(std::max(std::abs(way.x), std::abs(way.y)) * (last - first)) / stride;
  for (int step = 0; step <= steps; ++step) {
    const Point at = a + way * std::lerp(first, last, static_cast<float>(step) / static_cast<float>(steps));
    const Tile pixel{static_cast<int>(std::floor(at.x)), static_cast<int>(std::floor(at.y))};
    if (bounds.contains(pixel)) visit(pixel);
  }
}

}  // namespace

Rect PixelPainter::to_pixels(Box box) const {
  const Point a = to_pixels(box.min);
  const Point b = to_pixels(box.max);
  const int left = nearest_pixel(std::min(a.x, b.x));
  const int top = nearest_pixel(a.y);
  return {left, top, std::max(1, nearest_pixel(std::max(a.x, b.x)) - left),
          std::max(1, nearest_pixel(b.y) - top)};
}

Rect PixelPainter::clipped(Rect pixels) const {
  return intersection(pixels, {0, 0, image_.width, image_.height});
}

// Rings and regions are translucent washes, and thousands may lie on one room. More coats than a few tell
// nothing new, and each costs the room's size.
bool PixelPainter::worth_filling(Rect pixels, Color color) {
  constexpr int most_equal_coats = 8;
  constexpr std::int64_t most_coats_of_the_picture = 16;
  if (opacity_of(color) == 255 || std::max(pixels.w, pixels.h) <= 2 * scale_) return true;
  if (washed_pixels_ > most_coats_of_the_picture * std::ssize(image_.pixels)) return false;
  if (++coats_[{pixels.x, pixels.y, pixels.w, pixels.h, color}] > most_equal_coats) return false;
  const Rect seen = clipped(pixels);
  washed_pixels_ += std::int64_t{seen.w} * seen.h;
  return true;
}

void PixelPainter::fill(Box box, Color color) {
  if (!worth_filling(to_pixels(box), color)) return;
  const Rect seen = clipped(to_pixels(box));
  for (int y = seen.y; y < seen.y + seen.h; ++y) {
    for (int x = seen.x; x < seen.x + seen.w; ++x) image_.at(x, y) = over(color, image_.at(x, y));
  }
}

void PixelPainter::sprite(const Sprite& sprite, Box box, Color tint) {
  const Rect target = to_pixels(box);
  const Rect seen = clipped(target);
  const Rect from = sprite.area;
  const bool shrinks = target.w < from.w;
  const int span_x = std::max(1, from.w / target.w);
  const int span_y = std::max(1, from.h / target.h);
  for (int y = seen.y; y < seen.y + seen.h; ++y) {
    const int row = from.y + (y - target.y) * from.h / target.h;
    for (int x = seen.x; x < seen.x + seen.w; ++x) {
      const int across = box.min.x <= box.max.x ? x - target.x : target.x + target.w - 1 - x;
      const int column = from.x + across * from.w / target.w;
      const Color pixel =
          shrinks ? average(*sprite.sheet, {column, row, span_x, span_y}) : sprite.sheet->at(column, row);
      if (pixel != 0) image_.at(x, y) = over(tint == white ? pixel : multiply(pixel, tint), image_.at(x, y));
    }
  }
}

void PixelPainter::line(std::span<const Point> points, Color color, float width) {
  const float reach = std::max(1.0F, width * static_cast<float>(scale_)) / 2 + 0.5F;
  const int margin = static_cast<int>(reach) + 1;
  const Rect whole{0, 0, image_.width, image_.height};
  // Each pixel is blended once, by its nearest segment, so that joints are no darker than the rest.
  std::unordered_map<Color*, float> cover;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const Point a = to_pixels(points[i - 1]);
    const Point b = to_pixels(points[i]);
    if (width == 0) {
      // Hairlines come by the thousand, so they are not smoothed.
      walk(a, b, 1, whole, [&](Tile at) { image_.at(at.x, at.y) = over(color, image_.at(at.x, at.y)); });
      continue;
    }
    walk(a, b, margin, whole, [&](Tile at) {
      const Rect near = clipped({at.x - margin, at.y - margin, 2 * margin + 1, 2 * margin + 1});
      for (int y = near.y; y < near.y + near.h; ++y) {
        for (int x = near.x; x < near.x + near.w; ++x) {
          const float amount = std::min(1.0F, reach - distance_to_segment(centre_of({x, y}), a, b));
          if (amount <= 0) continue;
          float& most = cover[&image_.at(x, y)];
          most = std::max(most, amount);
        }
      }
    });
  }
  for (const auto& [pixel, amount] : cover) *pixel = over(faded(color, amount), *pixel);
}

}  // namespace waydown::art
