#include "editor/art/stamps.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/level/layout.hpp"

namespace waydown::art {
namespace {

class Turn {
 public:
  Turn(const MapPicture::Stamp& stamp, float degrees)
      : pivot_{stamp.pivot_x, stamp.pivot_y},
        sine_(std::sin(degrees * std::numbers::pi_v<float> / 180)),
        cosine_(std::cos(degrees * std::numbers::pi_v<float> / 180)) {}

  Point operator()(Point point) const {
    const Point way = point - pivot_;
    return pivot_ + Point{way.x * cosine_ - way.y * sine_, way.x * sine_ + way.y * cosine_};
  }

 private:
  Point pivot_;
  float sine_;
  float cosine_;
};

}  // namespace

Rect StampTarget::pixels_of(MapPicture::Area area) const {
  const auto edge = [](float at) { return static_cast<int>(std::clamp(std::ceil(at - 0.5F), -1e8F, 1e8F)); };
  const int left = edge(origin.x + area.x * scale.x);
  const int top = edge(origin.y + area.y * scale.y);
  return intersection(clip, {left, top, std::max(0, edge(origin.x + (area.x + area.w) * scale.x) - left),
                             std::max(0, edge(origin.y + (area.y + area.h) * scale.y) - top)});
}

MapPicture::Area turned_area(const MapPicture::Stamp& stamp) {
  const auto [x, y, w, h] = stamp.cutout.box;
  if (stamp.degrees == 0) return stamp.cutout.box;
  const Turn turn(stamp, stamp.degrees);
  const auto corners = {turn({x, y}), turn({x + w, y}), turn({x, y + h}), turn({x + w, y + h})};
  const auto [left, right] = std::ranges::minmax(corners, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(corners, {}, &Point::y);
  return {left.x, top.y, right.x - left.x, bottom.y - top.y};
}

void draw_stamp(const StampTarget& target, const MapPicture::Stamp& stamp, const Image& sheet, Color tint) {
  const MapPicture::Area box = stamp.cutout.box;
  const Rect seen = target.pixels_of(turned_area(stamp));
  if (seen.w <= 0 || seen.h <= 0 || box.w <= 0 || box.h <= 0) return;
  const Rect whole{0, 0, sheet.width, sheet.height};
  const Rect part = stamp.cutout.part.w > 0 ? stamp.cutout.part : whole;
  if (!whole.contains(part) || part.h <= 0) return;

  // From a pixel to its place on the part, between 0 and 1. It is linear, so three pixels give all the rest.
  const Turn back(stamp, -stamp.degrees);
  const auto share_at = [&](int x, int y) {
    const Point middle = centre_of({x, y}) - target.origin;
    const Point at = back({middle.x / target.scale.x, middle.y / target.scale.y});
    Point share{(at.x - box.x) / box.w, (at.y - box.y) / box.h};
    if ((stamp.flips & MapPicture::horizontal) != 0) share.x = 1 - share.x;
    if ((stamp.flips & MapPicture::vertical) != 0) share.y = 1 - share.y;
    return (stamp.flips & MapPicture::diagonal) != 0 ? Point{share.y, share.x} : share;
  };
  const Point first = share_at(seen.x, seen.y);
  const Point across = (share_at(seen.x + seen.w, seen.y) - first) * (1.0F / static_cast<float>(seen.w));
  const Point down = (share_at(seen.x, seen.y + seen.h) - first) * (1.0F / static_cast<float>(seen.h));
  tint = faded(tint, std::clamp(stamp.opacity, 0.0F, 1.0F));
  for (int y = 0; y < seen.h; ++y) {
    Color* out = &target.image.at(seen.x, seen.y + y);
    float u = first.x + down.x * static_cast<float>(y);
    float v = first.y + down.y * static_cast<float>(y);
    for (int x = 0; x < seen.w; ++x, u += across.x, v += across.y) {
      constexpr float slack = 1e-3F;
      if (!(u > -slack && v > -slack && u < 1 + slack && v < 1 + slack)) continue;
      Color pixel =
          sheet.at(part.x + std::clamp(static_cast<int>(u * static_cast<float>(part.w)), 0, part.w - 1),
                   part.y + std::clamp(static_cast<int>(v * static_cast<float>(part.h)), 0, part.h - 1));
      if (tint != white) pixel = multiply(pixel, tint);
      out[x] = opacity_of(out[x]) == 0 ? pixel : over(pixel, out[x]);
    }
  }
}

}  // namespace waydown::art
