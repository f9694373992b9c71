#include "editor/panels/map/camera.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/level/layout.hpp"
#include "core/level/limits.hpp"
#include "editor/platform/fonts.hpp"
#include "editor/platform/keys.hpp"
#include "editor/platform/ui_map.hpp"

namespace waydown::ui {
namespace {

constexpr std::array<float, 24> zoom_steps = {0.0625F, 0.125F, 0.25F, 0.375F, 0.5F, 0.75F, 1,  1.5F,
                                              2,       3,      4,     6,      8,    12,    16, 20,
                                              24,      32,     40,    48,     64,   80,    96, 128};

}  // namespace

void Camera::set_viewport(ImVec2 min, ImVec2 max) {
  min_ = min;
  max_ = max;
  centre_on(centre_);
}

art::Point Camera::to_map(ImVec2 screen) const {
  // ImGui puts a mouse that is nowhere at the far end of float.
  constexpr auto far = static_cast<float>(limits::max_coordinate);
  return {std::clamp((screen.x - origin_.x) / tile_size_, -far, far),
          std::clamp((screen.y - origin_.y) / tile_size_, -far, far)};
}

Tile Camera::tile_at(ImVec2 screen) const {
  const art::Point point = to_map(screen);
  return {static_cast<int>(std::floor(point.x)), static_cast<int>(std::floor(point.y))};
}

Rect Camera::visible() const { return span_of(tile_at(min_), tile_at(max_)); }

void Camera::centre_on(art::Point point) {
  centre_ = point;
  // On whole pixels, art does not shimmer as the map moves.
  origin_ = {std::round((min_.x + max_.x) / 2 - point.x * tile_size_),
             std::round((min_.y + max_.y) / 2 - point.y * tile_size_)};
}

void Camera::fit(Rect area) {
  const float room = std::min((max_.x - min_.x - px(8)) / static_cast<float>(std::max(1, area.w)),
                              (max_.y - min_.y - px(8)) / static_cast<float>(std::max(1, area.h)));
  const float size = std::min(room, px(64));
  centre_ = art::box_of(area).centre();
  set_tile_size(size >= 32 ? std::floor(size / 4) * 4 : size >= 4 ? std::floor(size) : size);
}

void Camera::set_tile_size(float size) {
  tile_size_ = std::clamp(size, zoom_steps.front(), zoom_steps.back());
  centre_on(centre_);
}

void Camera::zoom_by(int steps, ImVec2 pivot) {
  if (steps == 0) return;
  const auto* nearest = steps > 0 ? std::ranges::upper_bound(zoom_steps, tile_size_) - 1
                                  : std::ranges::lower_bound(zoom_steps, tile_size_);
  const auto step =
      std::clamp<std::ptrdiff_t>(nearest - zoom_steps.begin() + steps, 0, zoom_steps.size() - 1);
  const art::Point held = to_map(pivot);
  centre_ = held + (centre_ - held) * (tile_size_ / zoom_steps.at(step));
  set_tile_size(zoom_steps.at(step));
}

bool Camera::navigate(bool hovered) {
  const ImGuiIO& io = ImGui::GetIO();
  if (hovered) {
    // A touchpad scrolls by fractions of a step.
    wheel_ += io.MouseWheel;
    const auto steps = static_cast<int>(wheel_);
    wheel_ -= static_cast<float>(steps);
    zoom_by(steps, io.MousePos);
  }
  if (panning_) {
    centre_on(centre_ - art::Point{io.MouseDelta.x, io.MouseDelta.y} * (1 / tile_size_));
    ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
    panning_ = ImGui::IsAnyMouseDown();
    return true;
  }
  panning_ = hovered && (ImGui::IsMouseClicked(ImGuiMouseButton_Middle) ||
                         ImGui::IsMouseClicked(ImGuiMouseButton_Right) ||
                         (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && key_down("Space")));
  return panning_;
}

void mark_camera(const char* name, const Camera& camera) {
  if (!mapping()) return;
  const ImVec2 origin = camera.corner({0, 0});
  fact(name, fmt::format(R"({{"x": {}, "y": {}, "tile": {}}})", origin.x, origin.y, camera.tile_size()));
}

}  // namespace waydown::ui
