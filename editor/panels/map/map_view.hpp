#pragma once

#include <imgui.h>

#include <memory>
#include <span>
#include <string>

#include "core/base/files.hpp"
#include "core/level/level.hpp"
#include "editor/art/figures.hpp"
#include "editor/panels/map/camera.hpp"

namespace waydown::art {
class Scene;
}

namespace waydown::ui {

struct MapOptions {
  bool objects = true;  ///< in their first pose; play mode draws its own
  bool grid = false;    ///< and the level's outline
  bool wires = false;
  /// Ids whose wires stand out, and are drawn even when `wires` is off.
  std::span<const std::string> selected;
};

/// Draws a level in the window, at a cost that follows what is in view and what has changed.
class MapView {
 public:
  MapView();
  ~MapView();

  /// Call it each frame; an unchanged level costs next to nothing.
  void sync(const Level& level, const Path& sprite_folder);
  /// Fills the camera's viewport. The caller clips.
  void draw(ImDrawList& list, const Camera& camera, const MapOptions& options);

  /// One object in a rectangle of the screen, for toolbars, lists and previews. A ring is drawn as its sign.
  void draw_sprite(ImDrawList& list, const Object& object, ImVec2 min, ImVec2 max, float opacity = 1);
  /// An object on the map that is not part of the level yet.
  void draw_preview(ImDrawList& list, const Camera& camera, const Object& object, Rect area, float opacity);
  /// A wire between two points of the map, such as one that is being dragged.
  void draw_wire(ImDrawList& list, const Camera& camera, art::Point from, art::Point to, ImU32 color);

  /// For drawing more with editor/art/figures.hpp. It is good until the next call of any of these.
  art::Painter& painter(ImDrawList& list, const Camera& camera);
  /// The same, with the tile (0, 0) filling a square of the screen.
  art::Painter& painter(ImDrawList& list, ImVec2 min, float size);
  art::Sprites& sprites();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace waydown::ui
