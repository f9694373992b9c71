#include "editor/panels/play/play_map.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/base/text.hpp"
#include "core/level/types/type.hpp"
#include "editor/art/terrain.hpp"
#include "editor/panels/play/pulses.hpp"
#include "editor/panels/widgets/widgets.hpp"
#include "editor/platform/frames.hpp"
#include "editor/platform/ui_map.hpp"

namespace waydown::ui {
namespace {

/// A level that would be drawn smaller than this is followed, not fitted.
constexpr float smallest_fitted_tile = 16;
/// Play draws objects one by one, so it does not zoom out as far as the editor.
constexpr float smallest_played_tile = 8;
constexpr std::size_t most_old_maps_drawn = 3;
constexpr float lantern_reach = 5;
constexpr ImU32 night = color::rgb(0x07080d);

Texture lantern_texture() {
  constexpr int side = 128;
  art::Image image(side, side);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const float distance = std::hypot(x + 0.5F - side / 2.0F, y + 0.5F - side / 2.0F) / (side / 2.0F);
      const float dark = std::clamp((distance - 0.4F) / 0.55F, 0.0F, 1.0F);
      image.at(x, y) = color::faded(night, dark * dark * (3 - 2 * dark));
    }
  }
  return {side, side, image.pixels.data(), Texture::Filter::smooth};
}

/// A wash over an earlier level's floor, and a line where its walls stood.
void draw_old_floor(art::Painter& painter, const Floor& floor) {
  const Rect seen = painter.visible();
  constexpr float edge = 1.0F / art::tile_pixels;
  constexpr ImU32 line = color::faded(color::error, 0.5F);
  for (int y = seen.y; y < seen.y + seen.h; ++y) {
    for (int x = seen.x; x < seen.x + seen.w; ++x) {
      if (!floor.is_floor({x, y})) continue;
      const art::Box box = art::box_of({x, y});
      painter.fill(box, color::faded(color::error, 0.09F));
      if (!floor.is_floor({x, y - 1})) painter.fill({box.min, {box.max.x, box.min.y + edge}}, line);
      if (!floor.is_floor({x, y + 1})) painter.fill({{box.min.x, box.max.y - edge}, box.max}, line);
      if (!floor.is_floor({x - 1, y})) painter.fill({box.min, {box.min.x + edge, box.max.y}}, line);
      if (!floor.is_floor({x + 1, y})) painter.fill({{box.max.x - edge, box.min.y}, box.max}, line);
    }
  }
}

std::string figure_label(const editor::Stage& stage, std::size_t index) {
  const play::Figure& figure = stage.figure(index);
  const std::string_view type = figure.object->type->name;
  const std::string& id = figure.object->id;
  const std::string label = id == type ? id : fmt::format("{} ({})", id, type);
  return stage.is_ghost(index) ? fmt::format("{}, a ghost of level {}", label, figure.level + 1) : label;
}

}  // namespace

void PlayMap::draw() {
  const editor::PlaySession& session = mode_.session();
  const play::Game& game = session.game();
  const ImVec2 room = ImGui::GetContentRegionAvail();
  ImGui::InvisibleButton("map", {std::max(1.0F, room.x), std::max(1.0F, room.y)});
  mark("play/map");
  camera_.set_viewport(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  if (std::exchange(surveyed_, game.scene().generation) != game.scene().generation) survey(game);
  move_camera(ImGui::IsItemHovered());

  ImDrawList& list = *ImGui::GetWindowDrawList();
  view_.sync(game.level(), session.plan().files[game.outcome().level].parent_path());
  view_.draw(list, camera_, {.objects = false, .wires = options_.wiring});
  art::Painter& painter = view_.painter(list, camera_);
  for (const Floor& floor : old_floors_) draw_old_floor(painter, floor);
  draw_figures(painter);
  draw_pulses(list, painter, camera_, mode_.stage());
  if (options_.darkness) draw_darkness(list);
  draw_selection(list);
  handle_mouse();
  if (mapping()) describe_for_tests();
}

void PlayMap::move_camera(bool hovered) {
  const Level& level = mode_.session().plan().setup.levels[mode_.session().game().outcome().level];
  const art::Point player = mode_.stage().player() + art::Point{0.5F, 0.5F};
  const bool new_level = std::exchange(framed_level_, &level) != &level;
  const Camera before = camera_;
  camera_.navigate(hovered);
  if (camera_.tile_size() < smallest_played_tile) camera_ = before;
  if (camera_.centre() != before.centre() || camera_.tile_size() != before.tile_size()) {
    steered_ = true;
    sought_.reset();
  }
  if (new_level) steered_ = following_ = false;
  if (std::exchange(last_player_, player) != player) sought_ = player;

  if (!steered_) {
    Camera whole = camera_;
    whole.fit(frame_);
    const bool was_following = std::exchange(following_, whole.tile_size() < smallest_fitted_tile);
    if (!following_) {
      camera_ = whole;
      return sought_.reset();
    }
    camera_.set_tile_size(px(camera_.max().y - camera_.min().y < px(280) ? 16 : 32));
    if (!was_following) camera_.centre_on(player);
  }
  if (sought_) keep_in_view(*sought_);
}

void PlayMap::keep_in_view(art::Point point) {
  const art::Point slack = (camera_.to_map(camera_.max()) - camera_.centre()) * 0.45F;
  const art::Point off = point - camera_.centre();
  const art::Point beyond{off.x - std::clamp(off.x, -std::abs(slack.x), std::abs(slack.x)),
                          off.y - std::clamp(off.y, -std::abs(slack.y), std::abs(slack.y))};
  if (std::hypot(beyond.x, beyond.y) * camera_.tile_size() < 1) return sought_.reset();
  camera_.centre_on(camera_.centre() + beyond * std::min(0.5F, ImGui::GetIO().DeltaTime * 12));
  request_frame();
}

void PlayMap::survey(const play::Game& game) {
  old_floors_.clear();
  frame_ = art::drawn_area(game.level());
  const std::vector<play::Layer>& maps = game.scene().maps;
  for (const play::Layer& map : std::span(maps).last(std::min(maps.size(), most_old_maps_drawn + 1))) {
    if (map.level == game.outcome().level) continue;
    const Level& level = game.setup().levels[map.level];
    old_floors_.emplace_back(level);
    frame_ = art::enclosing(frame_, art::drawn_area(level));
  }
}

bool PlayMap::player_in_lower_half() const { return mode_.stage().player().y + 0.5F >= camera_.centre().y; }

void PlayMap::draw_figures(art::Painter& painter) {
  const editor::Stage& stage = mode_.stage();
  for (const std::size_t index : stage.figures_in(art::with_neighbours(painter.visible()))) {
    const art::Pose pose = stage.pose(index);
    if (pose.hidden && !pose.ghost && !options_.wiring) continue;
    draw_object(painter, view_.sprites(), *stage.figure(index).object, stage.box(index), pose);
  }
  const art::Point middle = stage.player() + art::Point{0.5F, 0.5F};
  const art::Point half = art::Point{0.5F, 0.5F} * stage.player_size();
  if (stage.hurt() > 0)
    painter.fill({middle - half, middle + half}, color::faded(color::error, 0.7F * stage.hurt()));
  draw_player(painter, view_.sprites(), {middle - half, middle + half}, stage.facing_left(),
              stage.mid_stride());
}

void PlayMap::draw_darkness(ImDrawList& list) {
  if (!lantern_) lantern_ = lantern_texture();
  const ImVec2 centre = camera_.to_screen(mode_.stage().player() + art::Point{0.5F, 0.5F});
  const float reach = lantern_reach * camera_.tile_size();
  const ImVec2 min{std::round(centre.x - reach), std::round(centre.y - reach)};
  const ImVec2 max{std::round(centre.x + reach), std::round(centre.y + reach)};
  const ImVec2 first{std::min(min.x, camera_.min().x), std::min(min.y, camera_.min().y)};
  const ImVec2 last{std::max(max.x, camera_.max().x), std::max(max.y, camera_.max().y)};
  list.AddImage(lantern_.id(), min, max);
  list.AddRectFilled(first, {last.x, min.y}, night);
  list.AddRectFilled({first.x, max.y}, last, night);
  list.AddRectFilled({first.x, min.y}, {min.x, max.y}, night);
  list.AddRectFilled({max.x, min.y}, {last.x, max.y}, night);
}

void PlayMap::draw_selection(ImDrawList& list) {
  const editor::Debugger& debugger = mode_.session().debugger();
  const editor::Stage& stage = mode_.stage();
  const std::optional<std::size_t> selected =
      options_.debugger ? stage.figure_of(debugger.trace(), debugger.selection().object) : std::nullopt;
  const bool changed = std::exchange(last_selected_, selected) != selected;
  if (!selected) return;
  const art::Box box = stage.box(*selected);
  if (changed && !camera_.visible().overlaps(stage.figure(*selected).area)) sought_ = box.centre();
  const ImU32 ink = stage.is_ghost(*selected) ? color::error : color::accent;
  const ImVec2 min = camera_.to_screen(box.min);
  const ImVec2 max = camera_.to_screen(box.max);
  list.AddRect({min.x - px(2), min.y - px(2)}, {max.x + px(2), max.y + px(2)}, ink, px(4), 0, px(2));
  draw_map_label(list, camera_, {(min.x + max.x) / 2, max.y + px(24)}, figure_label(stage, *selected), ink);
}

void PlayMap::handle_mouse() {
  if (!ImGui::IsItemHovered()) return;
  const Tile tile = camera_.tile_at(ImGui::GetIO().MousePos);
  const std::vector<std::size_t> figures = mode_.stage().figures_at(tile, options_.wiring);
  const bool in_the_dark =
      options_.darkness && std::hypot(art::corner_of(tile).x - mode_.stage().player().x,
                                      art::corner_of(tile).y - mode_.stage().player().y) > lantern_reach;
  if (in_the_dark) return;
  if (!figures.empty() && figures.front() != last_selected_)
    tooltip(figure_label(mode_.stage(), figures.front()));
  if (!ImGui::IsMouseClicked(ImGuiMouseButton_Left)) return;
  mode_.pick(tile, options_.wiring);
  if (!figures.empty() && mode_.stage().is_ghost(figures.front())) options_.debugger = true;
}

void PlayMap::describe_for_tests() const {
  const editor::Stage& stage = mode_.stage();
  std::vector<std::string> ghosts;
  for (const std::size_t index : stage.figures_in(camera_.visible())) {
    if (stage.is_ghost(index)) ghosts.push_back(json_string(stage.figure(index).object->id));
  }
  mark_camera("play_camera", camera_);
  fact("play_ghosts", fmt::format("[{}]", fmt::join(ghosts, ", ")));
  fact("play_selected", last_selected_ ? json_string(stage.figure(*last_selected_).object->id) : "null");
}

}  // namespace waydown::ui
