#pragma once

#include <cstdint>
#include <map>
#include <tuple>

#include "editor/art/painter.hpp"

namespace waydown::art {

/// Draws on an opaque image that shows the tiles of `window`.
class PixelPainter final : public Painter {
 public:
  PixelPainter(Image& image, Rect window) : image_(image), window_(window), scale_(image.width / window.w) {}

  Rect visible() const override { return window_; }
  void fill(Box box, Color color) override;
  void sprite(const Sprite& sprite, Box box, Color tint) override;
  void line(std::span<const Point> points, Color color, float width) override;

 private:
  Point to_pixels(Point point) const {
    return (point - corner_of(window_.corner())) * static_cast<float>(scale_);
  }
  Rect to_pixels(Box box) const;
  Rect clipped(Rect pixels) const;
  bool worth_filling(Rect pixels, Color color);

  Image& image_;
  Rect window_;
  int scale_;
  std::map<std::tuple<int, int, int, int, Color>, int> coats_;  ///< how often each large wash was laid
  std::int64_t washed_pixels_ = 0;
};

}  // namespace waydown::art
