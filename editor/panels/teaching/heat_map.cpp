#include "editor/panels/teaching/heat_map.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/text.hpp"
#include "editor/art/terrain.hpp"
#include "editor/panels/widgets/widgets.hpp"
#include "editor/platform/ui_map.hpp"

namespace waydown::ui {
namespace {

using teaching::MomentKind;
using MomentCounts = std::array<std::size_t, teaching::moment_names.size()>;

/// From cold to hot, and brighter all the way, so that it reads without telling hues apart.
ImU32 heat_color(float heat) {
  constexpr std::array<ImU32, 4> ramp = {color::rgb(0x3b4fd8), color::rgb(0xc03fa6), color::rgb(0xfb8034),
                                         color::rgb(0xffee58)};
  const float along = heat * (ramp.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(along), ramp.size() - 2);
  return color::faded(art::over(art::faded(ramp[below + 1], along - below), ramp[below]),
                      0.42F + 0.3F * heat);
}

void draw_heat_scale(ImDrawList& list, ImVec2 corner, std::size_t most) {
  const std::string top = count_of(most, "visit");
  const ImVec2 min{corner.x + px(10), corner.y - px(34)};
  const float left = min.x + px(24);
  constexpr int steps = 20;
  list.AddRectFilled(min, {left + px(5) * steps + text_size(top, Font::small).x + px(18), min.y + px(24)},
                     color::bar, px(6));
  draw_text(list, {min.x + px(10), min.y + px(4)}, color::dim, "1", Font::small);
  for (int step = 0; step < steps; ++step) {
    list.AddRectFilled({left + px(5) * step, min.y + px(7)}, {left + px(5) * (step + 1), min.y + px(17)},
                       heat_color(step / (steps - 1.F)) | IM_COL32_A_MASK);
  }
  draw_text(list, {left + px(5) * steps + px(8), min.y + px(4)}, color::dim, top, Font::small);
}

}  // namespace

MomentLook look_of(MomentKind kind) {
  constexpr std::array<MomentLook, teaching::moment_names.size()> looks = {{
      {icon::sign_out, color::text, "Quit"},
      {icon::times_circle, color::error, "Died"},
      {icon::refresh, color::info, "Restarted"},
      {icon::hourglass_half, color::accent, "Hesitated"},
      {icon::ban, color::error, "Unwinnable"},
      {icon::graduation_cap, color::warning, "Untaught"},
      {icon::comment, color::good, "Notes"},
  }};
  return looks[static_cast<std::size_t>(kind)];
}

void HeatMap::reset() {
  steered_ = false;
  picked.reset();
}

void HeatMap::draw(const teaching::CourseLevel& level, const teaching::LevelFigures& figures) {
  const ImVec2 room = ImGui::GetContentRegionAvail();
  ImGui::InvisibleButton("heat map", {std::max(1.0F, room.x), std::max(1.0F, room.y)});
  mark("heat map");
  const bool hovered = ImGui::IsItemHovered();
  const Camera before = camera_;
  camera_.set_viewport(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  const bool panning = camera_.navigate(hovered);
  steered_ = steered_ || panning || camera_.tile_size() != before.tile_size();
  if (!steered_) camera_.fit(art::drawn_area(level.level));

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(camera_.min(), camera_.max(), true);
  view_.sync(level.level, level.file.parent_path());
  view_.draw(list, camera_, {});
  const std::size_t most =
      figures.heat.empty() ? 0 : std::ranges::max(figures.heat, {}, &teaching::TileHeat::visits).visits;
  const Rect seen = camera_.visible();
  for (const teaching::TileHeat& heat : figures.heat) {
    if (!seen.contains(heat.tile)) continue;
    // By the root, so that one tester who leans on a key does not turn all the rest cold.
    const float share =
        most == 1 ? 0 : std::sqrt(static_cast<float>(heat.visits - 1) / static_cast<float>(most - 1));
    list.AddRectFilled(camera_.corner(heat.tile), camera_.corner(heat.tile + Tile{1, 1}), heat_color(share));
  }
  // Once more, so that the heat does not wash them out.
  art::Painter& painter = view_.painter(list, camera_);
  for (const Object& object : level.level.objects) {
    const bool on_one_tile = object.place && object.place->w == 1 && object.place->h == 1;
    if (on_one_tile && seen.overlaps(*object.place) && camera_.tile_size() >= px(8))
      draw_object(painter, view_.sprites(), object, art::box_of(*object.place), art::first_pose(object));
  }
  if (picked)
    list.AddRect(camera_.corner(*picked), camera_.corner(*picked + Tile{1, 1}), color::text, 0, 0, px(2));
  draw_signs(list, figures);
  if (most > 0) draw_heat_scale(list, {camera_.min().x, camera_.max().y}, most);
  list.PopClipRect();

  if (hovered && !panning) {
    const Tile tile = camera_.tile_at(ImGui::GetIO().MousePos);
    explain(tile, figures);
    const bool has_moments =
        std::ranges::count(figures.moments, std::optional(tile), &teaching::Moment::at) > 0;
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left))
      picked = has_moments && picked != tile ? std::optional(tile) : std::nullopt;
  }
  if (!mapping()) return;
  mark_camera("heat_camera", camera_);
  std::vector<std::string> tiles;
  for (const teaching::TileHeat& heat : figures.heat)
    tiles.push_back(fmt::format("[{}, {}, {}]", heat.tile.x, heat.tile.y, heat.visits));
  fact("heat", fmt::format("[{}]", fmt::join(tiles, ", ")));
}

/// One sign for a tile: that of its commonest moment, with how many there are in all.
void HeatMap::draw_signs(ImDrawList& list, const teaching::LevelFigures& figures) const {
  std::map<std::pair<int, int>, MomentCounts> tiles;
  const Rect seen = camera_.visible();
  for (const teaching::Moment& moment : figures.moments) {
    if (moment.at && shows(moment.kind) && seen.contains(*moment.at))
      ++tiles[{moment.at->y, moment.at->x}][static_cast<std::size_t>(moment.kind)];
  }
  for (const auto& [place, counts] : tiles) {
    const MomentLook look =
        look_of(static_cast<MomentKind>(std::ranges::max_element(counts) - counts.begin()));
    const ImVec2 middle = camera_.middle({place.second, place.first});
    list.AddCircleFilled(middle, px(10), color::faded(color::canvas, 0.92F));
    list.AddCircle(middle, px(10), look.ink);
    const ImVec2 size = text_size(look.glyph, Font::small);
    draw_text(list, {std::round(middle.x - size.x / 2), std::round(middle.y - size.y / 2)}, look.ink,
              look.glyph, Font::small);
    std::size_t total = 0;
    for (const std::size_t count : counts) total += count;
    if (total == 1) continue;
    const std::string number = std::to_string(total);
    const ImVec2 at{std::round(middle.x + px(5)), std::round(middle.y - px(19))};
    list.AddRectFilled(at, {at.x + text_size(number, Font::small).x + px(6), at.y + px(14)}, look.ink, px(7));
    draw_text(list, {at.x + px(3), at.y - px(1)}, color::canvas, number, Font::small);
  }
}

void HeatMap::explain(Tile tile, const teaching::LevelFigures& figures) const {
  const auto heat = std::ranges::find(figures.heat, tile, &teaching::TileHeat::tile);
  if (heat == figures.heat.end()) return;
  MomentCounts counts{};
  for (const teaching::Moment& moment : figures.moments) {
    if (moment.at == tile) ++counts[static_cast<std::size_t>(moment.kind)];
  }
  std::string words = fmt::format("{}, {}: {} by {}", tile.x, tile.y, count_of(heat->visits, "visit"),
                                  count_of(heat->runs, "run"));
  for (std::size_t kind = 0; kind < counts.size(); ++kind) {
    if (counts[kind] > 0)
      words += fmt::format("\n{}: {}", look_of(static_cast<MomentKind>(kind)).label, counts[kind]);
  }
  tooltip(words);
}

}  // namespace waydown::ui
