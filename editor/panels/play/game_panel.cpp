#include "editor/panels/play/game_panel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "editor/panels/widgets/widgets.hpp"

namespace waydown::ui {
namespace {

constexpr int most_hearts = 10;

/// For the picture of the row that was just drawn.
art::Painter& row_painter(MapView& view) {
  const ImVec2 min = ImGui::GetItemRectMin();
  return view.painter(*ImGui::GetWindowDrawList(), {min.x + px(8), min.y + ImGui::GetStyle().FramePadding.y},
                      px(16));
}

}  // namespace

void GamePanel::draw() {
  const play::Game& game = mode_.session().game();
  if (std::exchange(listed_, game.scene().generation) != game.scene().generation)
    rows_ = editor::state_rows(game.level());
  const Panel panel("game state");
  draw_health();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  draw_items();
  draw_rows("Tallies", rows_.tallies);
  draw_rows("Flags", rows_.flags);
  ImGui::PopStyleVar();
}

void GamePanel::draw_health() {
  const play::Game& game = mode_.session().game();
  const int health = game.outcome().health;
  ImGui::AlignTextToFramePadding();
  text(fmt::format("Health {} of {}", health, game.level().health), health == 0 ? color::error : color::text,
       Font::strong);
  const ImVec2 first{ImGui::GetItemRectMax().x + px(8), ImGui::GetItemRectMin().y - px(8)};
  for (int i = 0; game.level().health <= most_hearts && i < game.level().health; ++i) {
    view_.painter(*ImGui::GetWindowDrawList(), {first.x + px(28) * static_cast<float>(i), first.y}, px(32))
        .sprite(art::builtin_sprite("heart"), art::box_of({}), i < health ? art::white : art::rgb(0x404040));
  }
}

void GamePanel::draw_items() {
  const play::Outcome& outcome = mode_.session().game().outcome();
  section("Items");
  for (const auto& [item, count] : outcome.keys) {
    list_row(item, false, " ", std::to_string(count));
    draw_key(row_painter(view_), view_.sprites(), item, false, art::box_of({}));
  }
  ImGui::PushID("not an item");
  list_row("Treasure", false, " ", std::to_string(outcome.treasures));
  row_painter(view_).sprite(art::builtin_sprite("treasure"), art::box_of({}), art::white);
  ImGui::PopID();
}

void GamePanel::draw_rows(std::string_view title, const std::vector<editor::StateRow>& rows) {
  if (rows.empty()) return;
  ImGui::Dummy({0, px(6)});
  section(title);
  const play::Game& game = mode_.session().game();
  editor::Debugger& debugger = mode_.session().debugger();
  const std::optional<std::size_t> selected =
      mode_.stage().figure_of(debugger.trace(), debugger.selection().object);
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(rows.size()), ImGui::GetFrameHeight());
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const Object& object = game.level().objects[rows[i].object];
      const VariableValues values = game.values_of(rows[i].object);
      const auto is_its = [&](const play::Figure& figure) {
        return figure.level == game.outcome().level && figure.index == rows[i].object;
      };
      ImGui::PushID(static_cast<int>(rows[i].object));
      if (list_row(object.id, selected && is_its(mode_.stage().figure(*selected)), " ",
                   state_text(object, rows[i], values))) {
        const auto figure = std::ranges::find_if(game.scene().figures, is_its);
        debugger.select_object(figure == game.scene().figures.end()
                                   ? trace::none
                                   : editor::traced_object(debugger.trace(), figure->trace_id));
        debugger.tab = editor::DebugTab::game;
      }
      art::Pose pose = art::pose_of(object, values);
      if (values[gone_variable] != 0) pose.opacity = 0.35F;
      draw_object(row_painter(view_), view_.sprites(), object, art::box_of({}), pose);
      ImGui::PopID();
    }
  }
}

}  // namespace waydown::ui
