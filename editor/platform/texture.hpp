#pragma once

#include <imgui.h>

#include <utility>

namespace waydown::ui {

/// A picture on the graphics card. Pixels are 8-bit R, G, B, A, in rows from the top.
/// It may be destroyed in a frame that draws it. With no window, as in benchmarks, it holds only its size.
class Texture {
 public:
  enum class Filter { nearest, smooth };

  Texture() = default;
  /// Enlarging never blurs with `nearest`. `rgba` may be null.
  Texture(int width, int height, const void* rgba, Filter filter = Filter::nearest);
  ~Texture();
  Texture(Texture&& other) noexcept { *this = std::move(other); }
  Texture& operator=(Texture&& other) noexcept {
    std::swap(name_, other.name_);
    std::swap(width_, other.width_);
    std::swap(height_, other.height_);
    return *this;
  }

  /// Replaces a rectangle with `w` by `h` tightly packed pixels.
  void update(int x, int y, int w, int h, const void* rgba);

  ImTextureID id() const;
  int width() const { return width_; }
  int height() const { return height_; }
  explicit operator bool() const { return width_ > 0; }

 private:
  unsigned name_ = 0;
  int width_ = 0;
  int height_ = 0;
};

}  // namespace waydown::ui
