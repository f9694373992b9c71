#include "editor/art/key_colors.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <numbers>

namespace waydown::art {
namespace {

constexpr std::array<std::string_view, 14> color_names = {"gold",   "red",    "blue",   "green", "silver",
                                                          "purple", "orange", "yellow", "cyan",  "pink",
                                                          "white",  "black",  "bronze", "iron"};
constexpr std::array<unsigned, color_names.size()> color_shades = {
    0xf5bd45, 0xf2555f, 0x5b97ff, 0x62cf6b, 0xc5cde0, 0xb47cf2, 0xfa8b3c,
    0xf7ee5e, 0x55dfe8, 0xff96cb, 0xffffff, 0x4b4e60, 0xc98a52, 0x8f98a8};

// FNV-1a with a final mix: std::hash differs between systems, and a level should look the same on all.
std::uint32_t name_hash(std::string_view name) {
  std::uint32_t hash = 2166136261U;
  for (const char letter : name) hash = (hash ^ static_cast<unsigned char>(letter)) * 16777619U;
  hash = (hash ^ (hash >> 15)) * 0x2c1b3c6dU;
  return hash ^ (hash >> 13);
}

}  // namespace

std::span<const std::string_view> key_color_names() { return color_names; }

Color key_color(std::string_view name) {
  const auto* known = std::ranges::find(color_names, name);
  if (known != color_names.end()) return rgb(color_shades[known - color_names.begin()]);
  if (unsigned hex = 0; name.size() == 7 && name[0] == '#') {
    if (std::from_chars(name.data() + 1, name.data() + 7, hex, 16).ptr == name.data() + 7) return rgb(hex);
  }
  const double hue = name_hash(name) % 360 / 360.0;
  const auto wave = [&](double phase) {
    return static_cast<unsigned>(175 + 75 * std::cos(2 * std::numbers::pi * (hue - phase)));
  };
  return rgb(wave(0) << 16 | wave(1.0 / 3) << 8 | wave(2.0 / 3));
}

Image made_up_emblem(std::string_view name) {
  // Fifteen bits give the left half and the middle. Too few or too many pixels would be no shape.
  std::uint32_t seed = name_hash(name);
  while (std::popcount(seed >> 17) < 6 || std::popcount(seed >> 17) > 10)
    seed = seed * 1664525U + 1013904223U;
  Image emblem(5, 5);
  for (int bit = 0; bit < 15; ++bit) {
    if ((seed >> (17 + bit) & 1U) != 0) emblem.at(bit % 3, bit / 3) = emblem.at(4 - bit % 3, bit / 3) = white;
  }
  return emblem;
}

}  // namespace waydown::art
