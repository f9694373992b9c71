#include "editor/panels/shell/frame.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "core/base/text.hpp"
#include "core/level/level_file.hpp"
#include "editor/panels/shell/menus.hpp"
#include "editor/panels/shell/messages.hpp"
#include "editor/panels/shell/shell_actions.hpp"
#include "editor/panels/shell/shortcut_page.hpp"
#include "editor/panels/widgets/widgets.hpp"
#include "editor/platform/frames.hpp"
#include "editor/platform/keys.hpp"
#include "editor/platform/ui_map.hpp"

namespace waydown::ui {

namespace {

constexpr ImGuiWindowFlags fixed_bar = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

float status_bar_height() { return ImGui::GetTextLineHeight() + px(10); }

// Whether a text field has no use for the key, so that it may run an action while the user types.
bool passes_text_field(std::string_view shortcut) {
  const std::string_view key = shortcut.substr(shortcut.rfind('+') + 1);
  if (key.size() > 1 && key.front() == 'F') return true;
  const bool edits_text = key.size() > 1 || std::string_view("ACVXYZ").find(key) != std::string_view::npos;
  return shortcut.starts_with("Ctrl+") && !edits_text;
}

void draw_rule() {
  const ImVec2 min = {ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y};
  ImGui::GetWindowDrawList()->AddRectFilled(min, {ImGui::GetItemRectMax().x, min.y + 1}, color::border);
  ImGui::SetCursorScreenPos({min.x, min.y + 1});
}

std::string json_strings(const std::vector<std::string>& texts) {
  std::vector<std::string> quoted;
  for (const std::string& text : texts) quoted.push_back(json_string(text));
  return fmt::format("[{}]", fmt::join(quoted, ", "));
}

}  // namespace

Frame::Frame(editor::Workspace& workspace, const Launch& launch) : workspace_(workspace) {
  add_shell_actions(
      workspace, [this] { palette_.open(); }, [this] { showing_shortcuts_ = true; });
  screens_.push_back(make_edit_screen(workspace));
  screens_.push_back(make_play_screen(workspace));
  screens_.push_back(launch.debug_screen ? launch.debug_screen(workspace) : make_debug_screen(workspace));
  screens_.push_back(make_teach_screen(workspace));
  screens_.push_back(make_import_screen(workspace));
}

void Frame::draw(double seconds) {
  apply_theme();
  run_shortcuts();
  for (const auto& each : screens_) each->update(seconds);
  if (std::exchange(shown_mode_, workspace_.mode) != workspace_.mode) screen().enter();

  draw_menu_bar();
  ImGui::SetCursorPosY(ImGui::GetItemRectMax().y);
  draw_top_bar();
  draw_rule();
  {
    const Panel body("screen", {0, -status_bar_height() - 1}, 0, 0, fixed_bar);
    ImGui::PushID(static_cast<int>(shown_mode_));
    screen().draw();
    ImGui::PopID();
  }
  draw_rule();
  draw_status_bar();

  for (const auto& each : screens_) each->draw_overlay();
  palette_.draw(workspace_);
  if (showing_shortcuts_) showing_shortcuts_ = draw_shortcut_page(workspace_.actions);
  file_dialog_.draw(workspace_);
  draw_question(workspace_);
  draw_notices(workspace_, seconds);
  if (shown_mode_ != workspace_.mode || workspace_.file_request) request_frame();
  if (mapping()) describe_for_tests();
}

void Frame::run_shortcuts() {
  if (Dialog::any_shown() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return;
  for (const KeyStroke& stroke : key_strokes()) {
    if (ImGui::GetIO().WantTextInput && !passes_text_field(stroke.shortcut)) continue;
    const editor::Action* action = workspace_.actions.for_shortcut(stroke.shortcut, workspace_.mode);
    if (action != nullptr && (action->repeats || !stroke.repeat)) action->run();
  }
}

void Frame::draw_menu_bar() {
  const Panel bar("menus", {0, ImGui::GetFrameHeight() + px(4)}, color::bar, 0, fixed_bar);
  ImGui::SetCursorPos({px(6), px(3)});
  draw_menus(workspace_);

  const editor::Project& project = workspace_.project;
  const float search = button_width("Find a command", icon::search) + px(6);
  const float room = ImGui::GetContentRegionAvail().x - search - px(120);
  if (workspace_.mode != editor::Mode::debug && room > px(60)) {
    std::string title = project.title();
    if (project.campaign() && workspace_.mode == editor::Mode::edit)
      title += "  /  " + project.levels()[project.current()].title();
    title = ellipsized(title, room);
    const float centred = (ImGui::GetWindowWidth() - text_size(title).x) / 2;
    ImGui::SetCursorPosX(
        std::max(ImGui::GetCursorPosX() + px(16), static_cast<float>(static_cast<int>(centred))));
    text(title, color::dim);
    if (project.unsaved() || is_builtin(project.document().path())) {
      ImGui::SameLine();
      project.unsaved() ? badge("not saved", color::accent) : badge("built in", color::info);
    }
  }
  align_right(search);
  action_button(workspace_, "help.palette", Look::quiet);
}

void Frame::draw_top_bar() {
  const Panel bar("top", {0, ImGui::GetFrameHeight() + 2 * px(6)}, color::bar, 6, fixed_bar);
  for (const char* id : {"mode.edit", "mode.play", "mode.debug", "mode.teach"}) {
    const bool labelled = ImGui::GetWindowWidth() > px(800) || workspace_.actions.find(id)->checked();
    labelled ? action_button(workspace_, id, Look::quiet) : action_icon(workspace_, id);
    ImGui::SameLine(0, px(2));
  }
  const ImVec2 at = ImGui::GetCursorScreenPos();
  ImGui::GetWindowDrawList()->AddRectFilled(
      {at.x + px(8), at.y + px(3)}, {at.x + px(9), at.y + ImGui::GetFrameHeight() - px(3)}, color::border);
  ImGui::Dummy({px(12), 0});
  ImGui::SameLine();
  screen().draw_top_bar();
}

void Frame::draw_status_bar() {
  const Panel bar("status", {0, status_bar_height()}, color::bar, 5, fixed_bar);
  ImGui::Dummy({0, 0});
  ImGui::SameLine();
  screen().draw_status();
}

void Frame::describe_for_tests() const {
  constexpr auto mode_names = std::to_array({"edit", "play", "debug", "teach"});
  constexpr std::size_t largest_described = 2000;
  const editor::Project& project = workspace_.project;
  const Level& level = project.document().level();
  std::vector<std::string> titles;
  for (const editor::ProjectLevel& each : project.levels()) titles.push_back(each.title());
  fact("mode", json_string(mode_names[static_cast<std::size_t>(shown_mode_)]));
  fact("unsaved", project.unsaved() ? "true" : "false");
  fact("levels", json_strings(titles));
  fact("current_level", std::to_string(project.current()));
  fact("selection", json_strings(project.document().selection()));
  fact("action_clashes", json_strings(workspace_.actions.clashes()));
  if (level.objects.size() <= largest_described) fact("level", level_text(level));
}

}  // namespace waydown::ui
