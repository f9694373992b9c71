#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "editor/art/painter.hpp"

namespace waydown::art {

/// Writes text on an image, with no window.
class Lettering {
 public:
  /// `fonts` are the bytes of font files, which must outlive it. A character takes the first that has it.
  Lettering(const std::vector<std::string_view>& fonts, float height);
  ~Lettering();

  bool has_font() const { return !faces_.empty(); }
  float width_of(std::string_view text) const;
  /// `at` is the top left, in pixels.
  void draw(Image& image, Point at, std::string_view text, Color color) const;

 private:
  struct Face;
  const Face& face_for(char32_t character) const;

  std::vector<Face> faces_;
};

}  // namespace waydown::art
