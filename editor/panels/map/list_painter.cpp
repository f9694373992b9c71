#include "editor/panels/map/list_painter.hpp"

#include <algorithm>
#include <cmath>

namespace waydown::ui {
namespace {

/// Enlarged first and then filtered, pixel art keeps even pixels and hard edges at any zoom.
Texture crisp_texture(const art::Image& sheet) {
  constexpr int factor = 4;
  art::Image large(sheet.width * factor, sheet.height * factor);
  for (int y = 0; y < sheet.height; ++y) {
    art::Color* row = &large.at(0, y * factor);
    for (int x = 0; x < sheet.width; ++x) std::fill_n(row + x * factor, factor, sheet.at(x, y));
    for (int copy = 1; copy < factor; ++copy) std::copy_n(row, large.width, row + copy * large.width);
  }
  return {large.width, large.height, large.pixels.data(), Texture::Filter::smooth};
}

}  // namespace

void ListPainter::aim(ImDrawList& list, ImVec2 origin, float tile_size, Rect visible) {
  list_ = &list;
  origin_ = origin;
  tile_size_ = tile_size;
  visible_ = visible;
}

void ListPainter::forget_sheets() { sheets_.clear(); }

ImVec2 ListPainter::to_pixel(art::Point point) const {
  const ImVec2 at = to_screen(point);
  return {std::floor(at.x + 0.5F), std::floor(at.y + 0.5F)};
}

void ListPainter::fill(art::Box box, art::Color color) {
  const ImVec2 min = to_pixel(box.min);
  const ImVec2 max = to_pixel(box.max);
  list_->AddRectFilled(min, {std::max(max.x, min.x + 1), std::max(max.y, min.y + 1)}, color);
}

void ListPainter::sprite(const art::Sprite& sprite, art::Box box, art::Color tint) {
  const art::Image& sheet = *sprite.sheet;
  Texture& texture = sheets_[sprite.sheet];
  if (!texture) texture = crisp_texture(sheet);
  const art::Box part = art::box_of(sprite.area);
  const art::Point size = art::corner_of({sheet.width, sheet.height});
  list_->AddImage(texture.id(), to_pixel(box.min), to_pixel(box.max),
                  {part.min.x / size.x, part.min.y / size.y}, {part.max.x / size.x, part.max.y / size.y},
                  tint);
}

void ListPainter::line(std::span<const art::Point> points, art::Color color, float width) {
  path_.clear();
  for (const art::Point point : points) path_.push_back(to_screen(point));
  list_->AddPolyline(path_.data(), static_cast<int>(path_.size()), color, 0,
                     std::max(1.0F, width * tile_size_));
}

}  // namespace waydown::ui
