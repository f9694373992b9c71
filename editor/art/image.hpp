#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "core/base/files.hpp"
#include "core/level/geometry.hpp"

namespace waydown::art {

/// Red in the low byte, then green, blue and opacity: the layout of textures and of ImU32.
using Color = std::uint32_t;

constexpr Color rgb(unsigned hex, unsigned opacity = 255) {
  return ((hex >> 16) & 0xFF) | (hex & 0xFF00) | (hex & 0xFF) << 16 | opacity << 24;
}
constexpr Color white = rgb(0xffffff);
constexpr unsigned opacity_of(Color color) { return color >> 24; }
/// The same colour with its opacity multiplied by `amount`, from 0 to 1.
constexpr Color faded(Color color, float amount) {
  return (color & 0xFFFFFF) | static_cast<Color>(static_cast<float>(opacity_of(color)) * amount) << 24;
}
/// Channel by channel, as a graphics card tints a texture.
Color multiply(Color a, Color b);
/// `top` laid over `bottom`, which is opaque.
Color over(Color top, Color bottom);

struct Image {
  int width = 0;
  int height = 0;
  std::vector<Color> pixels;  ///< in rows from the top

  Image() = default;
  Image(int w, int h, Color fill = 0) : width(w), height(h), pixels(static_cast<std::size_t>(w) * h, fill) {}

  bool operator==(const Image&) const = default;
  Color& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
  const Color& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
};

/// The mean of an area that is not empty, with transparent pixels giving no colour.
Color average(const Image& image, Rect area);
/// Averages when it shrinks, and repeats pixels when it grows.
Image resized(const Image& image, int width, int height);

Result<Image> read_png(const Path& file);
/// Empty if memory runs out.
std::string png_bytes(const Image& image);
Result<> save_png(const Path& file, const Image& image);

}  // namespace waydown::art
