#include "editor/panels/map/chunk_cache.hpp"

#include <algorithm>
#include <cmath>

#include "editor/art/scenery.hpp"

namespace waydown::ui {
namespace {

constexpr int chunk_pixels = 256;
/// From this step on, a pixel stands for several tiles.
constexpr int first_shrunk_step = 5;
constexpr int last_step = 7;
/// 64 MB of textures.
constexpr std::size_t most_chunks_kept = 256;
constexpr std::size_t most_stale_areas = 24;

int chunk_tiles(int step) { return (chunk_pixels / art::tile_pixels) << step; }

/// The step whose pixels are nearest in size to the screen's.
int step_for(float tile_size) {
  return std::clamp(static_cast<int>(std::lround(std::log2(art::tile_pixels / tile_size))), 0, last_step);
}

std::int64_t tiles_in(Rect area) { return std::int64_t{area.w} * area.h; }

/// Joins areas where one repaint is no more work than two, as for a room before and after a small move.
void add_stale(std::vector<Rect>& stale, Rect area) {
  for (Rect& other : stale) {
    const Rect both = art::enclosing(other, area);
    if (tiles_in(both) <= tiles_in(other) + tiles_in(area) || stale.size() >= most_stale_areas) {
      other = both;
      return;
    }
  }
  stale.push_back(area);
}

/// `area` grown so that its edges lie whole `unit`s from `origin`.
Rect aligned(Rect area, Tile origin, int unit) {
  const Tile first = area.corner() - origin;
  const auto down = [unit](int n) { return n / unit * unit; };
  return span_of(origin + Tile{down(first.x), down(first.y)},
                 origin + Tile{down(first.x + area.w - 1) + unit - 1, down(first.y + area.h - 1) + unit - 1});
}

}  // namespace

void ChunkCache::take(const art::Damage& damage) {
  if (damage.everything) return chunks_.clear();
  if (damage.floor.empty() && damage.objects.empty()) return;
  for (auto& entry : chunks_) {
    Chunk& chunk = entry.second;
    const auto spoil = [&](Rect area) {
      if (area.overlaps(chunk.area)) add_stale(chunk.stale, intersection(area, chunk.area));
    };
    for (const Rect area : damage.floor) spoil(art::with_neighbours(area));
    if (entry.first.objects) std::ranges::for_each(damage.objects, spoil);
  }
}

void ChunkCache::repaint(Key key, Chunk& chunk, const art::Scene& scene, art::Sprites& sprites) {
  const int tile_size = std::max(1, art::tile_pixels >> key.step);
  const int shrink = 1 << std::max(0, key.step - first_shrunk_step + 1);
  art::Terrain& terrain = terrains_.try_emplace(tile_size, tile_size).first->second;
  for (const Rect stale : chunk.stale) {
    const Rect area = aligned(stale, chunk.area.corner(), shrink);
    art::Image image = key.objects ? paint_with_objects(terrain, sprites, scene, area)
                                   : paint_ground(terrain, sprites, scene, area);
    if (shrink > 1) image = resized(image, image.width / shrink, image.height / shrink);
    const Tile offset = area.corner() - chunk.area.corner();
    chunk.texture.update(offset.x * tile_size / shrink, offset.y * tile_size / shrink, image.width,
                         image.height, image.pixels.data());
  }
  chunk.stale.clear();
}

void ChunkCache::draw(ImDrawList& list, const Camera& camera, const art::Scene& scene, art::Sprites& sprites,
                      bool objects) {
  // The walls of a floor at the level's edge stand outside it.
  const Rect world = art::with_neighbours(scene.level().bounds());
  const Rect seen = intersection(camera.visible(), world);
  if (seen.w == 0 || seen.h == 0) return;
  const int step = step_for(camera.tile_size());
  const int side = chunk_tiles(step);
  ++frame_;
  for (int y = (seen.y + 1) / side; y <= (seen.y + seen.h) / side; ++y) {
    for (int x = (seen.x + 1) / side; x <= (seen.x + seen.w) / side; ++x) {
      const Key key{step, objects, x, y};
      Chunk& chunk = chunks_[key];
      if (!chunk.texture) {
        chunk.area = {x * side - 1, y * side - 1, side, side};
        chunk.texture = Texture(chunk_pixels, chunk_pixels, nullptr);
        chunk.stale = {intersection(chunk.area, world)};
      }
      repaint(key, chunk, scene, sprites);
      chunk.last_drawn = frame_;
      const Rect shown = intersection(chunk.area, world);
      const art::Point end = art::corner_of({shown.w, shown.h}) * (1.0F / static_cast<float>(side));
      list.AddImage(chunk.texture.id(), camera.corner(shown.corner()),
                    camera.to_screen(art::box_of(shown).max), {0, 0}, {end.x, end.y});
    }
  }
  if (chunks_.size() > most_chunks_kept) {
    std::erase_if(chunks_, [&](const auto& entry) { return entry.second.last_drawn != frame_; });
  }
}

}  // namespace waydown::ui
