#pragma once

#include <imgui.h>

#include "editor/art/painter.hpp"

namespace waydown::ui {

/// Which part of the map a rectangle of the screen shows. A plain value; it may look outside the level.
class Camera {
 public:
  /// Call it each frame before the rest. The map keeps its middle when the rectangle changes.
  void set_viewport(ImVec2 min, ImVec2 max);
  ImVec2 min() const { return min_; }
  ImVec2 max() const { return max_; }

  /// In pixels.
  float tile_size() const { return tile_size_; }
  ImVec2 to_screen(art::Point point) const {
    return {origin_.x + point.x * tile_size_, origin_.y + point.y * tile_size_};
  }
  /// A tile's top left corner, and its middle.
  ImVec2 corner(Tile tile) const { return to_screen(art::corner_of(tile)); }
  ImVec2 middle(Tile tile) const { return to_screen(art::centre_of(tile)); }
  art::Point to_map(ImVec2 screen) const;
  Tile tile_at(ImVec2 screen) const;
  /// Every tile of which a part can be seen.
  Rect visible() const;

  art::Point centre() const { return centre_; }
  void centre_on(art::Point point);
  /// Shows all of `area`, as large as looks good.
  void fit(Rect area);
  void set_tile_size(float size);
  /// Steps in, or out when negative, through sizes that keep pixel art crisp. What is at `pivot` stays there.
  void zoom_by(int steps, ImVec2 pivot);
  void zoom_by(int steps) { zoom_by(steps, to_screen(centre_)); }

  /// Zooms with the wheel, and pans with a middle or right drag, or a left drag while Space is held.
  /// `hovered` says whether the mouse is over the map. True while the mouse is taken for panning.
  bool navigate(bool hovered);

 private:
  ImVec2 min_;
  ImVec2 max_;
  ImVec2 origin_;
  art::Point centre_;
  float tile_size_ = 32;
  float wheel_ = 0;
  bool panning_ = false;
};

/// Puts the camera in the UI map as the fact `name`: {"x", "y"} of tile (0, 0) on screen, and "tile" size.
void mark_camera(const char* name, const Camera& camera);

}  // namespace waydown::ui
