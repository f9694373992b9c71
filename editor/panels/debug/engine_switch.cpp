#include "editor/panels/debug/engine_switch.hpp"

#include "editor/panels/widgets/widgets.hpp"
#include "editor/platform/ui_map.hpp"

namespace waydown::ui {

float engine_switch_width(const DebugContext& context) {
  return context.trace().engine_subs == 0 ? 0 : button_width("Engine") + ImGui::GetStyle().ItemSpacing.x;
}

void draw_engine_switch(const DebugContext& context, bool& shown, const std::string& rows) {
  if (context.trace().engine_subs == 0) return;
  ImGui::SameLine();
  if (button("Engine", shown ? Look::active : Look::normal)) shown = !shown;
  mark(rows);
  tooltip((shown ? "Hide the " : "Show the ") + rows + (shown ? "." : " too."));
}

}  // namespace waydown::ui
