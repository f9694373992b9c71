#pragma once

#include <imgui.h>

#include <map>
#include <vector>

#include "editor/art/sprites.hpp"
#include "editor/art/terrain.hpp"
#include "editor/panels/map/camera.hpp"
#include "editor/platform/texture.hpp"

namespace waydown::ui {

/// The map as square textures at a few sizes. A frame draws a handful, and an edit repaints only its tiles.
class ChunkCache {
 public:
  /// With tiles smaller than this on screen there may be too many objects to draw one by one.
  static constexpr float smallest_live_tile = 16;

  void take(const art::Damage& damage);
  /// With `objects`, they are painted into the textures.
  void draw(ImDrawList& list, const Camera& camera, const art::Scene& scene, art::Sprites& sprites,
            bool objects);

 private:
  struct Key {
    int step = 0;  ///< each step halves the pixels to a tile
    bool objects = false;
    int x = 0;
    int y = 0;

    auto operator<=>(const Key&) const = default;
  };
  struct Chunk {
    Rect area;
    Texture texture;
    std::vector<Rect> stale;
    int last_drawn = 0;
  };

  void repaint(Key key, Chunk& chunk, const art::Scene& scene, art::Sprites& sprites);

  std::map<Key, Chunk> chunks_;
  std::map<int, art::Terrain> terrains_;
  int frame_ = 0;
};

}  // namespace waydown::ui
