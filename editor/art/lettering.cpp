#include "editor/art/lettering.hpp"

#include <stb_truetype.h>

#include <cmath>

#include "core/base/text.hpp"

namespace waydown::art {

struct Lettering::Face {
  stbtt_fontinfo font{};
  float scale = 0;
  float ascent = 0;

  float advance(char32_t character) const {
    int width = 0;
    stbtt_GetCodepointHMetrics(&font, static_cast<int>(character), &width, nullptr);
    return static_cast<float>(width) * scale;
  }
};

Lettering::Lettering(const std::vector<std::string_view>& fonts, float height) {
  for (const std::string_view bytes : fonts) {
    Face face;
    if (stbtt_InitFont(&face.font, reinterpret_cast<const unsigned char*>(bytes.data()), 0) == 0) continue;
    int ascent = 0;
    stbtt_GetFontVMetrics(&face.font, &ascent, nullptr, nullptr);
    face.scale = stbtt_ScaleForPixelHeight(&face.font, height);
    face.ascent = static_cast<float>(ascent) * face.scale;
    faces_.push_back(face);
  }
}

Lettering::~Lettering() = default;

const Lettering::Face& Lettering::face_for(char32_t character) const {
  for (const Face& face : faces_) {
    if (stbtt_FindGlyphIndex(&face.font, static_cast<int>(character)) != 0) return face;
  }
  return faces_.front();
}

float Lettering::width_of(std::string_view text) const {
  float width = 0;
  while (!text.empty()) {
    const char32_t character = take_character(text);
    width += face_for(character).advance(character);
  }
  return width;
}

void Lettering::draw(Image& image, Point at, std::string_view text, Color color) const {
  const auto baseline = static_cast<int>(std::lround(at.y + faces_.front().ascent));
  while (!text.empty()) {
    const char32_t character = take_character(text);
    const Face& face = face_for(character);
    Rect glyph;
    unsigned char* cover =
        stbtt_GetCodepointBitmapSubpixel(&face.font, face.scale, face.scale, at.x - std::floor(at.x), 0,
                                         static_cast<int>(character), &glyph.w, &glyph.h, &glyph.x, &glyph.y);
    for (int i = 0; cover != nullptr && i < glyph.w * glyph.h; ++i) {
      const Tile pixel{static_cast<int>(at.x) + glyph.x + i % glyph.w, baseline + glyph.y + i / glyph.w};
      if (!Rect{0, 0, image.width, image.height}.contains(pixel)) continue;
      Color& under = image.at(pixel.x, pixel.y);
      under = over(faded(color, static_cast<float>(cover[i]) / 255), under);
    }
    stbtt_FreeBitmap(cover, nullptr);
    at.x += face.advance(character);
  }
}

}  // namespace waydown::art
