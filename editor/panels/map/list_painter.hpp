#pragma once

#include <imgui.h>

#include <map>
#include <memory>
#include <vector>

#include "editor/art/painter.hpp"
#include "editor/platform/texture.hpp"

namespace waydown::ui {

/// Draws the map's figures into an ImGui draw list.
class ListPainter final : public art::Painter {
 public:
  /// `origin` is where the corner of tile (0, 0) lies on screen.
  void aim(ImDrawList& list, ImVec2 origin, float tile_size, Rect visible);
  void forget_sheets();

  Rect visible() const override { return visible_; }
  void fill(art::Box box, art::Color color) override;
  void sprite(const art::Sprite& sprite, art::Box box, art::Color tint) override;
  void line(std::span<const art::Point> points, art::Color color, float width) override;

 private:
  ImVec2 to_screen(art::Point point) const {
    return {origin_.x + point.x * tile_size_, origin_.y + point.y * tile_size_};
  }
  ImVec2 to_pixel(art::Point point) const;

  ImDrawList* list_ = nullptr;
  ImVec2 origin_;
  float tile_size_ = 1;
  Rect visible_;
  std::map<std::shared_ptr<const art::Image>, Texture> sheets_;
  std::vector<ImVec2> path_;
};

}  // namespace waydown::ui
