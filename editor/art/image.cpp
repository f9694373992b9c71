#include "editor/art/image.hpp"

#include <fmt/format.h>
#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>

namespace waydown::art {
namespace {

constexpr int max_png_side = 4096;
constexpr std::size_t max_png_bytes = std::size_t{64} << 20;

constexpr unsigned channel(Color color, int index) { return (color >> (8 * index)) & 0xFF; }

}  // namespace

Color multiply(Color a, Color b) {
  Color product = 0;
  for (int i = 0; i < 4; ++i) product |= (channel(a, i) * channel(b, i) + 127) / 255 << (8 * i);
  return product;
}

Color over(Color top, Color bottom) {
  const unsigned opacity = opacity_of(top);
  if (opacity == 255) return top;
  if (opacity == 0) return bottom;
  Color mix = 0xFF000000;
  for (int i = 0; i < 3; ++i) {
    mix |= (channel(top, i) * opacity + channel(bottom, i) * (255 - opacity) + 127) / 255 << (8 * i);
  }
  return mix;
}

Color average(const Image& image, Rect area) {
  std::array<std::uint64_t, 3> sums{};
  std::uint64_t weight = 0;
  for (int y = area.y; y < area.y + area.h; ++y) {
    for (int x = area.x; x < area.x + area.w; ++x) {
      const Color pixel = image.at(x, y);
      weight += opacity_of(pixel);
      for (int i = 0; i < 3; ++i) sums[i] += channel(pixel, i) * opacity_of(pixel);
    }
  }
  if (weight == 0) return 0;
  auto mean = static_cast<Color>(weight / (area.w * area.h)) << 24;
  for (int i = 0; i < 3; ++i) mean |= static_cast<Color>(sums[i] / weight) << (8 * i);
  return mean;
}

Image resized(const Image& image, int width, int height) {
  Image result(width, height);
  for (int y = 0; y < height; ++y) {
    const int top = y * image.height / height;
    const int rows = std::max(1, (y + 1) * image.height / height - top);
    for (int x = 0; x < width; ++x) {
      const int left = x * image.width / width;
      result.at(x, y) = average(image, {left, top, std::max(1, (x + 1) * image.width / width - left), rows});
    }
  }
  return result;
}

Result<Image> read_png(const Path& file) {
  const auto refuse = [&](std::string cause) {
    return fail({.kind = "format", .cause = std::move(cause), .file = to_utf8(file)});
  };
  // A level may name any path, and reading a pipe or a device would never end.
  std::error_code ignored;
  if (std::filesystem::is_other(file, ignored)) return refuse("not an ordinary file");
  const Result<std::string> bytes = read_file(file, max_png_bytes);
  if (!bytes) return fail(bytes.error());

  const auto* data = reinterpret_cast<const stbi_uc*>(bytes->data());
  const auto size = static_cast<int>(bytes->size());
  int width = 0;
  int height = 0;
  if (!bytes->starts_with("\x89PNG")) return refuse("not a PNG picture");
  if (stbi_info_from_memory(data, size, &width, &height, nullptr) == 0) return refuse("the PNG is damaged");
  if (std::max(width, height) > max_png_side) {
    return refuse(fmt::format("{} by {} pixels is over the limit of {} a side", width, height, max_png_side));
  }
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(data, size, &width, &height, nullptr, 4), stbi_image_free);
  if (!pixels) return refuse("the PNG is damaged");
  Image image(width, height);
  std::memcpy(image.pixels.data(), pixels.get(), image.pixels.size() * sizeof(Color));
  return image;
}

std::string png_bytes(const Image& image) {
  std::string bytes;
  const auto append = [](void* out, void* data, int size) {
    static_cast<std::string*>(out)->append(static_cast<const char*>(data), size);
  };
  stbi_write_png_to_func(append, &bytes, image.width, image.height, 4, image.pixels.data(), 0);
  return bytes;
}

Result<> save_png(const Path& file, const Image& image) {
  const std::string bytes = png_bytes(image);
  if (bytes.empty()) return fail({.kind = "limit", .cause = "out of memory", .file = to_utf8(file)});
  return save_file(file, bytes);
}

}  // namespace waydown::art
