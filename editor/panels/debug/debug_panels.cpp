#include "editor/panels/debug/debug_panels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "core/base/text.hpp"
#include "editor/panels/debug/debug_dialogs.hpp"
#include "editor/panels/debug/events_panel.hpp"
#include "editor/panels/debug/findings_panel.hpp"
#include "editor/panels/debug/levels_panel.hpp"
#include "editor/panels/debug/lifetimes_panel.hpp"
#include "editor/panels/debug/subscribers_panel.hpp"
#include "editor/panels/debug/timeline.hpp"
#include "editor/platform/ui_map.hpp"

namespace waydown::ui {

struct DebugPanels::Parts {
  /// The tabs from `first` to `last`, and the content of the chosen one.
  void draw_tabs(editor::DebugTab first, editor::DebugTab last) {
    const std::size_t open = context.views().findings.open();
    const std::string findings = open == 0 ? "Findings" : "Findings\t" + with_commas(open);
    const std::string live = "Subscribers\t" + with_commas(context.trace().totals_at(context.cursor()).live);
    const std::array<std::string_view, 6> titles{findings, live, "Events", "Levels", "Lifetimes", "Game"};
    std::vector<editor::DebugTab> shown;
    if (draw_game && first != last) shown.push_back(editor::DebugTab::game);
    for (int tab = static_cast<int>(first); tab <= static_cast<int>(last); ++tab)
      shown.push_back(static_cast<editor::DebugTab>(tab));
    std::vector<std::string_view> labels;
    for (const editor::DebugTab tab : shown) labels.push_back(titles.at(static_cast<std::size_t>(tab)));
    auto chosen = static_cast<int>(std::ranges::find(shown, context.debugger.tab) - shown.begin());
    if (chosen == std::ssize(shown))
      chosen = static_cast<int>(std::ranges::find(shown, first) - shown.begin());
    if (tabs("debugger", labels, chosen)) context.debugger.tab = shown[chosen];
    ImGui::SetCursorScreenPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y});
    switch (shown[chosen]) {
      case editor::DebugTab::game: return draw_game();
      case editor::DebugTab::findings: return draw_findings(context);
      case editor::DebugTab::subscribers: return subscribers.draw(context);
      case editor::DebugTab::events: return events.draw(context);
      case editor::DebugTab::levels: return levels.draw(context);
      case editor::DebugTab::lifetimes: return lifetimes.draw(context);
    }
  }

  void describe() const {
    const editor::Debugger& debugger = context.debugger;
    const trace::Change totals = context.trace().totals_at(context.cursor());
    const trace::Index selected = debugger.selection().sub;
    fact("debugger",
         fmt::format(
             R"({{"cursor": {}, "records": {}, "live": {}, "ghosts": {}, "findings": {}, "selected": {}}})",
             context.cursor(), context.trace().size(), totals.live, totals.ghosts,
             context.views().findings.open(),
             selected == trace::none
                 ? "null"
                 : json_string(context.trace().id_text(context.trace().subs[selected].id))));
  }

  DebugContext context;
  unsigned generation = 0;
  SubscribersPanel subscribers;
  EventsPanel events;
  LevelsPanel levels;
  LifetimesPanel lifetimes;
  Timeline timeline;
  DebugDialogs dialogs;
  std::function<void()> draw_game;
};

DebugPanels::DebugPanels(editor::Workspace& workspace, editor::Debugger& debugger, editor::Mode mode)
    : parts_(std::make_unique<Parts>(
          Parts{{workspace, debugger, mode == editor::Mode::debug ? "debug." : "play.debug."}})) {
  add_debug_actions(parts_->context, mode);
  debugger.set_folder({});
}

DebugPanels::~DebugPanels() = default;

void DebugPanels::add_game_tab(std::function<void()> draw) { parts_->draw_game = std::move(draw); }

void DebugPanels::draw_tabs() {
  DebugContext& context = parts_->context;
  if (std::exchange(parts_->generation, context.views().generation) != context.views().generation) {
    context.expanded_finding = trace::none;
  }
  context.views().findings.update(context.trace(), context.cursor());
  constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
  const float room = ImGui::GetContentRegionAvail().x * 100 / px(100);
  const bool findings_apart = room >= 940;
  if (findings_apart) {
    float& width = context.workspace.settings.number("debug.findings_width", 500);
    {
      const Panel left("findings side", {px(width), 0}, color::panel, 0, fixed);
      parts_->draw_tabs(editor::DebugTab::findings, editor::DebugTab::findings);
    }
    splitter("findings splitter", Side::left, width, 380, room - 460);
  }
  const Panel rest("debugger tabs", {}, color::panel, 0, fixed);
  parts_->draw_tabs(findings_apart ? editor::DebugTab::subscribers : editor::DebugTab::findings,
                    editor::DebugTab::lifetimes);
  if (mapping()) parts_->describe();
}

void DebugPanels::draw_timeline(std::optional<trace::Cursor> hopeless) {
  parts_->timeline.draw(parts_->context, hopeless);
}
float DebugPanels::timeline_height() { return Timeline::height(); }
void DebugPanels::draw_dialogs() { parts_->dialogs.draw(parts_->context); }

}  // namespace waydown::ui
