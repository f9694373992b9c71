#include "editor/panels/shell/shortcut_page.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "editor/panels/widgets/widgets.hpp"

namespace waydown::ui {
namespace {

template <class Belongs>
void draw_shortcut_column(const char* title, const editor::ActionTable& actions, float width,
                          Belongs belongs) {
  const Panel column(title, {width, -ImGui::GetFrameHeightWithSpacing() - px(4)}, color::card);
  section(title);
  for (const editor::Action& action : actions.all()) {
    if (action.shortcuts.empty() || !belongs(action)) continue;
    const float room = ImGui::GetContentRegionAvail().x;
    const std::string all_keys = fmt::format("{}", fmt::join(action.shortcuts, " or "));
    const bool all_fit = text_size(all_keys, Font::small).x + text_size(action.label).x + px(24) < room;
    const std::string& keys = all_fit ? all_keys : action.shortcuts.front();
    const float keys_width = text_size(keys, Font::small).x + px(14);
    clipped_text(action.label, color::text, Font::body, room - keys_width - px(8));
    align_right(keys_width);
    badge(keys, color::accent);
    if (!all_fit) tooltip(all_keys);
  }
}

}  // namespace

bool draw_shortcut_page(const editor::ActionTable& actions) {
  using editor::Action;
  using editor::Mode;
  const Dialog dialog("Keyboard shortcuts", {1040, 660});
  const float width = (ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3;
  draw_shortcut_column("Everywhere", actions, width, [](const Action& a) { return a.modes.empty(); });
  ImGui::SameLine();
  draw_shortcut_column("Editing", actions, width,
                       [](const Action& a) { return !a.modes.empty() && a.works_in(Mode::edit); });
  ImGui::SameLine();
  draw_shortcut_column("Playing and debugging", actions, width, [](const Action& a) {
    return !a.modes.empty() && (a.works_in(Mode::play) || a.works_in(Mode::debug));
  });
  ImGui::Dummy({0, 0});
  align_right(button_width("Close"));
  return !(button("Close") || dialog.key_pressed("Escape") || dialog.key_pressed("F1"));
}

}  // namespace waydown::ui
