#include "editor/panels/shell/menus.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "editor/model/files/opening.hpp"
#include "editor/panels/widgets/drawing.hpp"
#include "editor/platform/keys.hpp"
#include "editor/platform/ui_map.hpp"

namespace waydown::ui {
namespace {

bool begin_submenu(std::string_view name, bool enabled = true) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 end = {at.x + ImGui::GetContentRegionAvail().x, at.y + ImGui::GetTextLineHeight()};
  const bool open = ImGui::BeginMenu((std::string("##") += name).c_str(), enabled);
  draw_text(list, {at.x + px(menu_icon_width), at.y}, color::faded(color::text, enabled ? 1 : 0.4F), name);
  mark(std::string("menu/") += name, at, end);
  return open;
}

void draw_recent_files(editor::Workspace& workspace) {
  const std::vector<Path> files = workspace.settings.recent_files();  // opening one reorders them
  if (!begin_submenu("Open recent", !files.empty())) return;
  for (const Path& file : files) {
    ImGui::PushID(to_utf8(file).c_str());
    const std::string folder = ellipsized(to_utf8(file.parent_path()), px(180), Font::small);
    if (menu_item(to_utf8(file.filename()), icon::file, folder)) editor::open_file(workspace, file);
    tooltip(to_utf8(file));
    ImGui::PopID();
  }
  ImGui::EndMenu();
}

// The actions at or below a menu's path. Those of other modes are left out, unless nothing else is there.
std::vector<const editor::Action*> actions_under(const editor::Workspace& workspace,
                                                 const std::string& path) {
  std::vector<const editor::Action*> found;
  for (const editor::Action& action : workspace.actions.all()) {
    if (action.menu == path || action.menu.starts_with(path + "/")) found.push_back(&action);
  }
  const auto elsewhere = [&](const editor::Action* action) { return !action->works_in(workspace.mode); };
  if (!std::all_of(found.begin(), found.end(), elsewhere)) std::erase_if(found, elsewhere);
  std::stable_sort(found.begin(), found.end(), [](auto* a, auto* b) { return a->group < b->group; });
  return found;
}

void draw_menu_items(editor::Workspace& workspace, const std::string& path) {
  std::set<std::string> submenus;
  const editor::Action* previous = nullptr;
  for (const editor::Action* action : actions_under(workspace, path)) {
    if (action->menu != path && !submenus.insert(action->menu).second) continue;
    if (previous != nullptr && previous->group != action->group) ImGui::Separator();
    previous = action;
    if (action->menu == path) {
      ImGui::PushID(action);
      action_menu_item(workspace, action->id);
      ImGui::PopID();
      if (action->id == "file.open") draw_recent_files(workspace);
    } else if (begin_submenu(std::string_view(action->menu).substr(path.size() + 1))) {
      draw_menu_items(workspace, action->menu);
      ImGui::EndMenu();
    }
  }
}

}  // namespace

void draw_menus(editor::Workspace& workspace) {
  constexpr auto names = std::to_array({"File", "Edit", "Tools", "View", "Play", "Debug", "Help"});
  const bool browsing =
      std::any_of(names.begin(), names.end(), [](auto* name) { return ImGui::IsPopupOpen(name); });
  for (const char* name : names) {
    const bool was_open = ImGui::IsPopupOpen(name);
    blank_button(std::string("menu/") + name, {text_size(name).x + px(16), ImGui::GetFrameHeight()});
    const bool hovered = ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByPopup);
    fill_item(was_open || hovered ? color::control : 0);
    caption_item(name, color::text);
    if (!was_open && hovered && (browsing || ImGui::IsItemClicked())) ImGui::OpenPopup(name);
    if (ImGui::IsPopupOpen(name))
      ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y});
    if (ImGui::BeginPopup(name, ImGuiWindowFlags_NoMove)) {
      draw_menu_items(workspace, name);
      if (key_pressed("Escape")) ImGui::CloseCurrentPopup();
      ImGui::EndPopup();
    }
    ImGui::SameLine(0, 0);
  }
}

}  // namespace waydown::ui
