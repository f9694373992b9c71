#include "editor/panels/shell/palette.hpp"

#include <algorithm>

#include "editor/panels/widgets/widgets.hpp"

namespace waydown::ui {

void Palette::open() {
  *this = {};
  open_ = true;
}

void Palette::draw(editor::Workspace& workspace) {
  if (!open_) return;
  const Dialog dialog("Commands", {560, 440});
  if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-1);
  bool moved = text_field("palette", query_, "Type to find a command");
  if (moved) chosen_ = 0;

  const std::vector<const editor::Action*> found = workspace.actions.search(query_, workspace.mode);
  const int count = static_cast<int>(found.size());
  const int step = (dialog.key_pressed("Down") ? 1 : 0) - (dialog.key_pressed("Up") ? 1 : 0);
  moved = moved || step != 0;
  chosen_ = count == 0 ? 0 : (chosen_ + step + count) % count;
  const editor::Action* picked = count > 0 && dialog.key_pressed("Enter") ? found[chosen_] : nullptr;
  const bool cancelled = dialog.key_pressed("Escape");

  const Panel list("commands", {}, 0, 0);
  if (count == 0)
    empty_state(icon::search, "No such command", "Some work only while editing, playing or debugging.");
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, px(1)});
  for (int i = 0; i < count; ++i) {
    const editor::Action& action = *found[i];
    const std::string detail = action.shortcuts.empty() ? action.menu : action.shortcuts.front();
    ImGui::PushID(i);
    if (list_row(action.label, i == chosen_, action.icon.empty() ? " " : action.icon, detail))
      picked = &action;
    tooltip(action.hint);
    if (moved && i == chosen_) ImGui::SetScrollHereY();
    ImGui::PopID();
  }
  ImGui::PopStyleVar();
  open_ = picked == nullptr && !cancelled;
  if (picked != nullptr) workspace.run(picked->id);
}

}  // namespace waydown::ui
