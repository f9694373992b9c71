#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "editor/panels/edit/canvas.hpp"
#include "editor/panels/edit/edit_actions.hpp"
#include "editor/panels/edit/inspector.hpp"
#include "editor/panels/edit/level_dialogs.hpp"
#include "editor/panels/edit/outline.hpp"
#include "editor/panels/edit/problems_panel.hpp"
#include "editor/panels/edit/toolbox.hpp"
#include "editor/panels/edit/types_panel.hpp"
#include "editor/panels/import/map_panel.hpp"
#include "editor/panels/proof/logic_view.hpp"
#include "editor/panels/proof/proof_view.hpp"
#include "editor/panels/screen.hpp"
#include "editor/panels/shell/campaign_list.hpp"
#include "editor/platform/frames.hpp"

namespace waydown::ui {
namespace {

constexpr ImGuiWindowFlags never_scrolls = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

class EditScreen : public Screen {
 public:
  explicit EditScreen(editor::Workspace& workspace)
      : workspace_(workspace),
        context_(workspace),
        canvas_(context_),
        inspector_(context_),
        dialogs_(context_),
        type_dialogs_(context_) {
    add_tool_actions(context_);
    add_edit_actions(context_);
  }

  void update(double seconds) override {
    if (workspace_.mode != editor::Mode::edit) return context_.editor.cancel();
    // After a pause the designer may have been away making a sprite.
    if (seconds > 2) context_.problems.refresh();
  }

  void draw() override {
    follow_level_types(context_);
    check_level();
    if (!workspace_.wanted_part.empty()) context_.go_to(std::exchange(workspace_.wanted_part, {}));
    const float scale = px(100) / 100;
    const ImVec2 room = ImGui::GetContentRegionAvail();
    float& left = map_.active() ? workspace_.settings.number("map.left_width", 340)
                                : workspace_.settings.number("edit.left_width", 256);
    float& right = workspace_.settings.number("edit.right_width", 300);
    // In a small window the side panels give way, and keep their sizes for a larger one.
    const float squeeze = std::min(1.F, room.x * 0.64F / scale / (left + right));
    draw_left_column(px(left * squeeze));
    splitter("left splitter", Side::left, left, 220, 480);
    draw_middle_column(-px(right * squeeze) - px(1));
    splitter("right splitter", Side::right, right, 250, 600);
    {
      const Panel panel("inspector");
      inspector_.draw();
    }
    if (context_.later) {
      std::exchange(context_.later, nullptr)();
      request_frame();
    }
  }

  void draw_top_bar() override {
    for (const char* id : {"file.save", "edit.undo", "edit.redo"}) {
      action_icon(workspace_, id);
      ImGui::SameLine(0, px(2));
    }
    ImGui::SameLine(0, px(12));
    if (ImGui::GetContentRegionAvail().x > px(480)) {
      action_button(workspace_, "play.start", Look::primary);
    } else {
      action_icon(workspace_, "play.start");
    }
    ImGui::SameLine(0, px(16));
    check_level();
    proof_.draw_badge();
  }

  void draw_status() override {
    const Level& level = context_.editor.document().level();
    std::string place = fmt::format("{} × {} tiles", level.width, level.height);
    if (context_.cursor)
      place = fmt::format("x {}  y {}     {}", context_.cursor->x, context_.cursor->y, place);
    if (const std::string own = map_.cursor_text(); !own.empty()) place = own;
    const float width = text_size(place).x + px(8);
    clipped_text(tool_hint(context_.editor.choice), color::dim, Font::body,
                 std::max(px(20), ImGui::GetContentRegionAvail().x - width - px(16)));
    align_right(width);
    text(place, color::faint);
  }

  void draw_overlay() override {
    dialogs_.draw();
    type_dialogs_.draw();
    logic_.draw();
  }

 private:
  void check_level() {
    if (workspace_.project.types.follow(workspace_.project)) request_frame();
    context_.problems.update(context_.editor.document());
    proof_.update();
    if (context_.problems.busy()) request_frame_in(0.03);
  }

  void draw_left_column(float width) {
    const Panel column("left", {width, 0}, color::panel, 8);
    if (map_.active()) return map_.draw([this] { draw_toolbox(context_); });
    draw_toolbox(context_);
    constexpr auto titles = std::to_array<std::string_view>({"Levels", "Outline"});
    tabs("list", titles, list_tab_);
    const Panel list("list", {0, std::max(px(120), ImGui::GetContentRegionAvail().y)}, 0, 0);
    if (list_tab_ == 0) return campaign_.draw(workspace_, proof_.campaign());
    outline_.draw(context_);
  }

  void draw_middle_column(float width) {
    const Panel column("middle", {width, 0}, color::canvas, 0, never_scrolls);
    const float bar_height = ImGui::GetFrameHeight() + px(10);
    float& tallest = workspace_.settings.number("edit.problems_height", 160);
    const float list_height =
        problem_list_height(std::min(px(tallest), ImGui::GetContentRegionAvail().y * 0.5F) - bar_height);
    {
      const Panel bar("map bar", {0, bar_height}, color::panel, 5, never_scrolls);
      draw_map_bar();
    }
    ImGui::SetCursorScreenPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y});
    draw_types_mistake(context_);
    {
      const Panel map("map", {0, -bar_height - list_height - px(1)}, color::canvas, 0, never_scrolls);
      canvas_.draw(list_height, [this](ImDrawList& list) {
        proof_.draw_overlays(list, context_.camera);
        map_.draw_overlays(list);
      });
    }
    splitter("problems splitter", Side::below, tallest, 80, 500);
    const Panel panel("problems", {}, color::panel, 5, never_scrolls);
    draw_problems_panel();
  }

  bool& problems_open() { return workspace_.settings.flag("edit.problems_open", true); }
  std::size_t problem_count() const { return context_.problems.all().size() + proof_.findings().size(); }

  /// As tall as its rows need. It shrinks late, as the proof's findings are gone for a moment after each
  /// edit.
  float problem_list_height(float most) {
    constexpr double patience = 0.6;
    if (problem_count() >= listed_problems_ || waited_ > patience) {
      listed_problems_ = problem_count();
      waited_ = 0;
    } else {
      waited_ += std::min<double>(ImGui::GetIO().DeltaTime, patience / 2);
      request_frame_in(patience / 2);
    }
    if (listed_problems_ == 0 || !problems_open()) return 0;
    const float plain = static_cast<float>(listed_problems_) * (ImGui::GetFrameHeight() + px(2));
    return std::min(most, std::max(plain, rows_height_) + px(10));
  }

  void draw_map_bar() {
    ImGui::Dummy({0, 0});
    ImGui::SameLine(0, px(6));
    draw_tool_options(context_);
    constexpr std::array ids = {"proof.graph",   "view.grid",    "view.wires", "view.text",
                                "view.zoom_out", "view.zoom_in", "view.fit"};
    align_right(ids.size() * (ImGui::GetFrameHeight() + px(2)));
    for (const char* id : ids) {
      action_icon(workspace_, id);
      ImGui::SameLine(0, px(2));
    }
  }

  void draw_problems_panel() {
    const std::size_t counted = problem_count();
    check_level();
    if (problem_count() != counted) request_frame();
    bool& open = problems_open();
    if (icon_button(open ? icon::chevron_down : icon::chevron_up,
                    open ? "Fold the list away" : "Show the list")) {
      open = !open;
    }
    ImGui::SameLine(0, px(4));
    draw_problems_heading(context_, proof_.findings(), proof_.proving());
    if (!open || listed_problems_ == 0) return;
    const Panel list("problem list", {}, 0, 2);
    const float height =
        draw_problems(context_, proof_.findings(), [this](const Problem& finding) { proof_.watch(finding); });
    if (problem_count() == listed_problems_ && std::exchange(rows_height_, height) != height) request_frame();
  }

  editor::Workspace& workspace_;
  EditContext context_;
  EditCanvas canvas_;
  Inspector inspector_;
  LevelDialogs dialogs_;
  TypeDialogs type_dialogs_;
  LevelOutline outline_;
  CampaignList campaign_;
  MapPanel map_{context_};
  ProofView proof_{workspace_};
  LogicView logic_{context_};
  int list_tab_ = 0;
  std::size_t listed_problems_ = 0;
  double waited_ = 0;
  float rows_height_ = 0;
};

}  // namespace

std::unique_ptr<Screen> make_edit_screen(editor::Workspace& workspace) {
  return std::make_unique<EditScreen>(workspace);
}

}  // namespace waydown::ui
