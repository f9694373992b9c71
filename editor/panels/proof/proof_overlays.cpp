#include "editor/panels/proof/proof_overlays.hpp"

#include <algorithm>
#include <utility>

#include "core/level/layout.hpp"
#include "editor/panels/widgets/theme.hpp"

namespace waydown::ui {
namespace {

/// A far view of a large level must not cost more than a near one.
constexpr int most_proof_marks = 3000;
/// Under this tile size, in pixels, arrowheads and hatching are only noise.
constexpr float smallest_proof_detail = 10;

/// Measures in tiles from a point, along a step and to its right.
struct StepFrame {
  ImVec2 origin;
  Tile step;
  float tile;

  ImVec2 at(float ahead, float aside) const {
    return {origin.x + (step.x * ahead - step.y * aside) * tile,
            origin.y + (step.y * ahead + step.x * aside) * tile};
  }
  void draw_arrowhead(ImDrawList& list, float tip, float size, ImU32 ink) const {
    list.AddTriangleFilled(at(tip, 0), at(tip - size, size * 0.7F), at(tip - size, -size * 0.7F), ink);
  }
};

}  // namespace

void draw_shortest_path(ImDrawList& list, const Camera& camera, std::span<const Tile> path) {
  constexpr float keep_right = 0.13F;  // So that a way there and a way back both show.
  constexpr ImU32 ink = color::faded(color::good, 0.8F);
  const Rect visible = camera.visible();
  const float tile = camera.tile_size();
  int marks = 0;
  bool joined = false;
  ImVec2 last_end;
  for (std::size_t first = 0, last = 0; first + 1 < path.size() && marks < most_proof_marks; first = last) {
    const Tile step = path[first + 1] - path[first];
    for (last = first + 1; last + 1 < path.size() && path[last + 1] - path[last] == step;) ++last;
    if (step == Tile{}) continue;
    const bool was_joined = std::exchange(joined, visible.overlaps(span_of(path[first], path[last])));
    if (!joined) continue;
    ++marks;
    if (std::abs(step.x) + std::abs(step.y) > 1) {
      // Stairs or a conveyor.
      list.AddLine(camera.middle(path[first]), camera.middle(path[last]), color::faded(ink, 0.4F));
      joined = false;
      continue;
    }
    const StepFrame frame{camera.middle(path[first]), step, tile};
    const auto length = static_cast<float>(last - first);
    const float thickness = std::max(1.F, tile / 14);
    if (was_joined) list.AddLine(last_end, frame.at(keep_right, keep_right), ink, thickness);
    last_end = frame.at(length - keep_right, keep_right);
    list.AddLine(frame.at(keep_right, keep_right), last_end, ink, thickness);
    for (std::size_t i = first; i < last && tile >= smallest_proof_detail; i += 3) {
      if (!visible.contains(path[i])) continue;
      const StepFrame lane{frame.at(static_cast<float>(i - first), keep_right), step, tile};
      lane.draw_arrowhead(list, 0.62F, 0.22F, color::good);
    }
  }
}

void draw_unreached(ImDrawList& list, const Camera& camera, std::span<const Rect> runs) {
  const Rect visible = camera.visible();
  const auto first = std::ranges::lower_bound(runs, visible.y, {}, &Rect::y);
  const auto last = std::ranges::lower_bound(runs, visible.y + visible.h, {}, &Rect::y);
  const float tile = camera.tile_size();
  const bool hatched = tile >= smallest_proof_detail;
  // Shading only some of the runs would say that the others are reached.
  if (!hatched && last - first > most_proof_marks) return;
  for (auto run = first; run != last; ++run) {
    const Rect seen = intersection(*run, visible);
    if (seen.w == 0) continue;
    const ImVec2 min = camera.corner(seen.corner());
    const ImVec2 max = camera.corner({seen.x + seen.w, seen.y + 1});
    list.AddRectFilled(min, max, color::faded(color::canvas, 0.4F));
    for (int x = 0; hatched && x < seen.w; ++x) {
      const float left = min.x + static_cast<float>(x) * tile;
      list.AddLine({left, max.y}, {left + tile, min.y}, color::faded(color::warning, 0.45F));
    }
  }
}

void draw_no_return(ImDrawList& list, const Camera& camera, std::span<const proof::Step> steps) {
  const Rect visible = camera.visible();
  const float tile = camera.tile_size();
  const float thickness = std::max(1.5F, tile / 9);
  int marks = 0;
  for (const proof::Step& step : steps) {
    if (!visible.overlaps(span_of(step.from, step.to))) continue;
    if (++marks > most_proof_marks) return;
    const StepFrame frame{camera.middle(step.from), step.to - step.from, tile};
    if (step.to == step.from) {
      list.AddCircle(frame.origin, tile * 0.16F, color::error, 12, thickness * 0.7F);
      continue;
    }
    list.AddLine(frame.at(0.5F, -0.42F), frame.at(0.5F, 0.42F), color::canvas, thickness + 2);
    list.AddLine(frame.at(0.5F, -0.4F), frame.at(0.5F, 0.4F), color::error, thickness);
    frame.draw_arrowhead(list, 0.47F, 0.4F, color::canvas);
    frame.draw_arrowhead(list, 0.42F, 0.31F, color::error);
  }
}

}  // namespace waydown::ui
