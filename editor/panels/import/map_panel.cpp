#include "editor/panels/import/map_panel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "core/base/text.hpp"
#include "core/import/side/level_edits.hpp"
#include "core/level/layout.hpp"
#include "editor/model/import/map_session.hpp"
#include "editor/panels/import/guess_list.hpp"
#include "editor/panels/import/map_opener.hpp"
#include "editor/panels/widgets/widgets.hpp"
#include "editor/platform/frames.hpp"
#include "editor/platform/ui_map.hpp"

namespace waydown::ui {
namespace {

struct PickButton {
  const char* label;
  const char* icon;
  const char* prompt;
};

constexpr std::array<PickButton, 4> pick_buttons = {{
    {"Start", icon::map_marker, "Click where the player starts."},
    {"Goal", icon::flag_checkered, "Click the object or the tile that wins."},
    {"Wall", icon::square, "Click a tile: all of its kind become wall."},
    {"Floor", icon::square_outline, "Click a tile: all of its kind become floor."},
}};

constexpr std::size_t most_assumptions_shown = 100;

}  // namespace

const import::Dungeon& MapPanel::dungeon() const {
  return context_.workspace.project.map->dungeon(context_.workspace.project);
}

void MapPanel::change(import::SideEdits edits) {
  context_.later = [&workspace = context_.workspace, edits = std::move(edits)] {
    workspace.project.map->change(workspace, edits);
  };
}

void MapPanel::draw(const std::function<void()>& draw_tools) {
  // An edit is written to the side file in the frame after it.
  if (context_.workspace.project.unsaved()) request_frame();
  draw_heading();
  draw_picks();
  const std::string assumed = fmt::format("Assumed\t{}", dungeon().assumptions.size());
  tabs("map panel", std::array<std::string_view, 4>{assumed, "Names", "Maps", "Tools"}, tab_);
  const Panel list("map tab", {}, 0, 0);
  if (tab_ == 0) draw_assumptions();
  if (tab_ == 1) draw_names();
  if (tab_ == 2) draw_maps();
  if (tab_ == 3) draw_tools();
}

void MapPanel::draw_heading() {
  editor::Workspace& workspace = context_.workspace;
  const editor::MapSession& session = *workspace.project.map;
  const import::OpenMap& map = session.map();
  const float buttons = ImGui::GetFrameHeight();
  ImGui::AlignTextToFramePadding();
  clipped_text(to_utf8(map.file.filename()), color::text, Font::strong,
               ImGui::GetContentRegionAvail().x - buttons - px(8));
  align_right(buttons);
  bool& walls = workspace.settings.flag("map.walls", false);
  if (icon_button(icon::th, "Show what is taken for wall", walls)) walls = !walls;
  wrapped_text(
      fmt::format("Followed as you save it. Your answers go to {}.", to_utf8(map.side.path.filename())),
      color::dim, Font::small);
  if (const editor::MapReader* reader = session.reader(); reader != nullptr && reader->maps_in_all() > 20)
    draw_reading_progress(*reader);
  if (const std::optional<Error>& error = session.error())
    wrapped_text(fmt::format("{} {}. The last reading is still shown.", icon::error, describe(*error)),
                 color::error);
  if (const import::Dungeon& shown = dungeon(); context_.editor.document().selection().size() == 1) {
    const std::string place = shown.whereabouts(context_.editor.document().selection()[0], std::nullopt);
    clipped_text(place.empty() ? " " : "Selected: " + place, color::faint, Font::small);
  } else {
    clipped_text(shown.has_goal ? " " : "No goal yet, so only lost things are looked for.", color::faint,
                 Font::small);
  }
  if (mapping()) fact("map_reading", session.reader() != nullptr ? "true" : "false");
}

void MapPanel::draw_picks() {
  const float width = (ImGui::GetContentRegionAvail().x - px(12)) / pick_buttons.size();
  for (std::size_t i = 0; i < pick_buttons.size(); ++i) {
    if (i > 0) ImGui::SameLine(0, px(4));
    const auto pick = static_cast<Pick>(i);
    if (button(pick_buttons[i].label, pick_ == pick ? Look::primary : Look::normal, pick_buttons[i].icon,
               width)) {
      pick_ = pick_ == pick ? std::nullopt : std::optional(pick);
      context_.editor.use(editor::Tool::select);
    }
    if (mapping()) mark(fmt::format("pick/{}", pick_buttons[i].label));
    tooltip(pick_buttons[i].prompt);
  }
  if (context_.editor.choice.tool != editor::Tool::select) pick_.reset();
  if (pick_)
    wrapped_text(pick_buttons.at(static_cast<std::size_t>(*pick_)).prompt, color::accent, Font::small);
}

void MapPanel::draw_assumptions() {
  const std::vector<import::Assumption>& all = dungeon().assumptions;
  if (all.empty())
    return empty_state(icon::check, "Nothing is assumed", "No guess is left that could change the verdict.");
  // The list is about to change, so a click could land on another row.
  const Disabled reading(context_.workspace.project.map->reader() != nullptr);
  for (std::size_t i = 0; i < all.size() && i < most_assumptions_shown; ++i) {
    ImGui::PushID(static_cast<int>(i));
    draw_assumption(all[i]);
    ImGui::PopID();
  }
  if (all.size() > most_assumptions_shown)
    text(fmt::format("{} more follow as these are settled.", all.size() - most_assumptions_shown),
         color::dim);
}

void MapPanel::draw_assumption(const import::Assumption& assumption) {
  wrapped_text("Assuming " + assumption.text + ".");
  const std::string object = assumption.objects.empty() ? "" : assumption.objects[0];
  if (const std::string place = dungeon().whereabouts(object, assumption.at, assumption.layer);
      !place.empty()) {
    const std::string more =
        assumption.objects.size() > 1 ? fmt::format("+{}", assumption.objects.size() - 1) : "";
    if (list_row(place, false, icon::crosshairs, more)) {
      context_.later = [this, objects = assumption.objects, at = *assumption.at] {
        context_.editor.select(objects);
        context_.reveal({at.x, at.y});
      };
    }
  }
  const float room = ImGui::GetContentRegionAvail().x;
  float used = 0;
  for (const import::Answer& answer : assumption.answers) {
    const std::string label = ellipsized(answer.label, room - px(28));
    const float width = button_width(label) + px(4);
    if (used > 0 && used + width <= room) ImGui::SameLine(0, px(4));
    used = used + width <= room ? used + width : width;
    if (button(label)) change(answer.edits);
    if (mapping()) mark(fmt::format("answer/{}/{}", assumption.kind, answer.label));
  }
  ImGui::Spacing();
  ImGui::Separator();
}

void MapPanel::draw_names() {
  const import::OpenMap& map = context_.workspace.project.map->map();
  const std::optional<Correction> correction = draw_guess_list(map.guesses, map.side.types, names_tab_);
  if (!correction) return;
  const import::Guess& guess = map.guesses[correction->guess];
  // The side file may spell the name in another case.
  const auto written = std::ranges::find_if(map.side.mapping, [&](const auto& entry) {
    return entry.first.first == guess.kind && lower_case(entry.first.second) == lower_case(guess.name);
  });
  const std::string name = written == map.side.mapping.end() ? guess.name : written->first.second;
  change({{{std::string(section_of(guess.kind)), name}, json_string(correction->meaning)}});
}

void MapPanel::draw_maps() {
  editor::Project& project = context_.workspace.project;
  const import::OpenMap& map = project.map->map();
  if (map.source->levels.size() > 1) {
    constexpr std::array<std::string_view, 4> layouts = {
        "Joined as the file says", "One dungeon, joined at edges", "One dungeon, joined by warps",
        "Each map is a level"};
    ImGui::SetNextItemWidth(-1);
    if (int layout = static_cast<int>(map.side.layout); combo("layout", layouts, layout))
      change({{{"layout"}, layout == 0 ? "" : json_string(import::layout_names.at(layout))}});
  }
  for (std::size_t i = 0; i < map.dungeons.size(); ++i) {
    const import::Dungeon& each = map.dungeons[i];
    ImGui::PushID(static_cast<int>(i));
    if (list_row(each.level.name, i == project.current(), icon::map,
                 each.maps.size() > 1 ? count_of(each.maps.size(), "map") : ""))
      context_.later = [&project, i] { std::ignore = project.show(i); };
    if (i == project.current() && each.maps.size() > 1) {
      ImGui::Indent(px(16));
      for (const import::PlacedMap& placed : each.maps) {
        ImGui::PushID(&placed);
        if (list_row(placed.name, false)) context_.camera.fit(placed.area);
        ImGui::PopID();
      }
      ImGui::Unindent(px(16));
    }
    ImGui::PopID();
  }
}

void MapPanel::take_pick(Tile tile) {
  const import::Dungeon& shown = dungeon();
  if (!shown.spot_of(tile)) return;
  if (pick_ == Pick::wall || pick_ == Pick::floor) {
    const std::string kind = tile_kind_at(context_.workspace.project.map->map(), shown, tile);
    if (kind.empty()) return context_.workspace.notify(editor::Tone::info, "No layer has a tile there");
    return change({{{"tiles", kind}, json_string(pick_ == Pick::wall ? "wall" : "floor")}});
  }
  change({import::end_edit(context_.workspace.project.map->map().side, shown,
                           pick_ == Pick::start ? "start" : "goal", import::place_for_end(shown, tile))});
  pick_.reset();
}

void MapPanel::draw_walls(ImDrawList& list) {
  const Camera& camera = context_.camera;
  // Farther out, the map is drawn in flat colours for wall and floor anyway.
  if (camera.tile_size() < 4) return;
  const Level& level = dungeon().level;
  for (const import::PlacedMap& map : dungeon().maps) {
    const Rect seen = intersection(camera.visible(), map.area);
    if (seen.w == 0 || seen.h == 0) continue;
    const Floor floor(level, seen);
    for (int y = seen.y; y < seen.y + seen.h; ++y) {
      for (int x = seen.x, from = x; x <= seen.x + seen.w; ++x) {
        if (x < seen.x + seen.w && !floor.is_floor({x, y})) continue;
        if (x > from)
          list.AddRectFilled(camera.corner({from, y}), camera.corner({x, y + 1}),
                             color::faded(color::error, 0.4F));
        from = x + 1;
      }
    }
  }
}

void MapPanel::draw_overlays(ImDrawList& list) {
  if (!active()) return;
  const Camera& camera = context_.camera;
  if (context_.workspace.settings.flag("map.walls", false) || pick_ == Pick::wall || pick_ == Pick::floor)
    draw_walls(list);
  for (const import::PlacedMap& map : dungeon().maps) {
    if (dungeon().maps.size() == 1 || !map.area.overlaps(camera.visible())) continue;
    const ImVec2 min = camera.corner(map.area.corner());
    const ImVec2 max = camera.to_screen(art::box_of(map.area).max);
    list.AddRect(min, max, color::faded(color::text, 0.25F));
    const ImVec2 size = text_size(map.name, Font::small);
    if (size.x + px(8) > max.x - min.x) continue;
    list.AddRectFilled(min, {min.x + size.x + px(8), min.y + size.y + px(4)},
                       color::faded(color::canvas, 0.8F));
    draw_text(list, {min.x + px(4), min.y + px(2)}, color::dim, map.name, Font::small);
  }
  if (!pick_ || !context_.cursor) return;
  const Tile tile = *context_.cursor;
  list.AddRect(camera.corner(tile), camera.corner(tile + Tile{1, 1}), color::accent, 0, 0, px(2));
  if (ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
      ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] < px(4) * px(4))
    take_pick(tile);
}

std::string MapPanel::cursor_text() const {
  return active() && context_.cursor ? dungeon().whereabouts("", context_.cursor) : "";
}

}  // namespace waydown::ui
