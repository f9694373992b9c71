// The Teach mode: the curriculum, publishing and playtests.
#include <fmt/format.h>

#include <array>

#include "core/base/text.hpp"
#include "editor/model/teaching/figures_csv.hpp"
#include "editor/model/teaching/publishing.hpp"
#include "editor/panels/screen.hpp"
#include "editor/panels/teaching/curriculum_panel.hpp"
#include "editor/panels/teaching/designer_tour.hpp"
#include "editor/panels/teaching/playtests_panel.hpp"
#include "editor/panels/widgets/widgets.hpp"
#include "editor/platform/frames.hpp"

namespace waydown::ui {
namespace {

constexpr std::array<const char*, teaching::figures_names.size()> figures_labels = {
    "A row for each level…", "A row for each attempt…", "A row for each moment…", "A row for each tile…"};

class TeachScreen final : public Screen {
 public:
  explicit TeachScreen(editor::Workspace& workspace) : workspace_(workspace) {
    workspace.openers[editor::FileKind::runs] = [this](const Path& file) { runs_to_add().add(file); };
    add_actions();
    add_playtest_actions();
  }

  void update(double /*seconds*/) override { tour_.update(); }

  void draw() override {
    if (tour_.draw()) ImGui::SetCursorScreenPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y});
    tab_ == TeachTab::curriculum ? curriculum_.draw() : playtests_panel_.draw();
  }

  void draw_top_bar() override {
    auto tab = static_cast<int>(tab_);
    segmented("teach", std::array<std::string_view, 2>{"Curriculum", "Playtests"}, tab);
    tab_ = static_cast<TeachTab>(tab);
    if (tab_ == TeachTab::playtests) draw_playtest_buttons();
    const editor::Action& publish = *workspace_.actions.find("file.publish");
    const float width = button_width(publish.label, publish.icon) + 2 * (ImGui::GetFrameHeight() + px(6));
    align_right(width);
    if (ImGui::GetContentRegionAvail().x + 1 < width) return action_icon(workspace_, publish.id);
    for (const char* id : {"help.designer_tour", "file.publish_dark"}) {
      action_icon(workspace_, id);
      ImGui::SameLine(0, px(6));
    }
    action_button(workspace_, publish.id, Look::primary);
  }

  void draw_status() override {
    tab_ == TeachTab::curriculum ? curriculum_.draw_status() : playtests_panel_.draw_status();
  }

 private:
  void show(TeachTab tab) {
    workspace_.mode = editor::Mode::teach;
    tab_ = tab;
    request_frame();
  }

  teaching::RunPile& runs_to_add() {
    show(TeachTab::playtests);
    return playtests_.change_runs();
  }

  void draw_playtest_buttons() {
    ImGui::SameLine(0, px(14));
    const bool roomy = ImGui::GetContentRegionAvail().x > px(700);
    for (const char* id : {"playtests.open", "playtests.paste", "playtests.clear"}) {
      roomy ? action_button(workspace_, id, Look::quiet) : action_icon(workspace_, id);
      ImGui::SameLine(0, px(2));
    }
    if (button("CSV", Look::quiet, icon::table)) ImGui::OpenPopup("csv");
    if (!ImGui::BeginPopup("csv")) return;
    for (const std::string_view name : teaching::figures_names)
      action_menu_item(workspace_, fmt::format("playtests.export_{}", name));
    ImGui::EndPopup();
  }

  void add_actions() {
    editor::ActionTable& actions = workspace_.actions;
    actions.add({.id = "file.publish",
                 .label = "Publish…",
                 .menu = "File",
                 .group = 3,
                 .icon = icon::upload,
                 .hint = "Writes one web page that plays these levels and records a tester's run",
                 .run = [this] { editor::choose_and_publish(workspace_); }});
    actions.add({.id = "file.publish_dark",
                 .label = "Publish in darkness",
                 .menu = "File",
                 .group = 3,
                 .icon = icon::moon,
                 .hint = "The page begins by showing only what is near the player",
                 .modes = {editor::Mode::teach},
                 .checked = [this] { return editor::publishes_in_darkness(workspace_); },
                 .run = [this] { editor::publishes_in_darkness(workspace_) ^= true; }});
    actions.add({.id = "view.curriculum",
                 .label = "Curriculum",
                 .menu = "View",
                 .group = -1,
                 .icon = icon::table,
                 .hint = "Where each mechanic is taught, needed and practised",
                 .run = [this] { show(TeachTab::curriculum); }});
    actions.add({.id = "view.playtests",
                 .label = "Playtests",
                 .menu = "View",
                 .group = -1,
                 .icon = icon::map,
                 .hint = "Where testers went, quit and got stuck",
                 .run = [this] { show(TeachTab::playtests); }});
    actions.add({.id = "help.designer_tour",
                 .label = "Guided tour: levels that teach",
                 .menu = "Help",
                 .icon = icon::graduation_cap,
                 .hint = "Plan lessons, prove them, publish, and read playtests",
                 .run = [this] { tour_.begin(); }});
  }

  void add_playtest_actions() {
    const auto add = [this](editor::Action action) {
      if (action.menu.empty()) action.menu = "File";
      action.group = 4;
      action.modes = {editor::Mode::teach};
      workspace_.actions.add(std::move(action));
    };
    add({.id = "playtests.open",
         .label = "Open runs…",
         .icon = icon::folder_open,
         .hint = "Adds all the runs and codes in a folder. File > Open takes a single one",
         .run = [this] {
           workspace_.choose_file({.purpose = editor::FileRequest::Purpose::folder,
                                   .title = "Open a folder of runs",
                                   .chosen = workspace_.openers[editor::FileKind::runs]});
         }});
    add({.id = "playtests.paste",
         .label = "Paste codes",
         .shortcuts = {"Ctrl+V"},
         .icon = icon::paste,
         .hint = "Adds every run's code that is on the clipboard",
         .run = [this] {
           const char* pasted = ImGui::GetClipboardText();
           runs_to_add().add_text(pasted != nullptr ? pasted : "", "the clipboard");
         }});
    add({.id = "playtests.clear",
         .label = "Close runs",
         .icon = icon::close,
         .enabled = [this] { return !playtests_.empty(); },
         .run = [this] { playtests_.change_runs() = {}; }});
    for (std::size_t which = 0; which < teaching::figures_names.size(); ++which) {
      add({.id = fmt::format("playtests.export_{}", teaching::figures_names[which]),
           .label = figures_labels[which],
           .menu = "File/Export playtests as CSV",
           .icon = icon::table,
           .enabled =
               [this] { return tab_ == TeachTab::playtests && !playtests_.empty() && !playtests_.proving(); },
           .run = [this, which] { export_figures(static_cast<teaching::Figures>(which)); }});
    }
  }

  void export_figures(teaching::Figures which) {
    const auto save = [this, csv = editor::figures_csv(*playtests_.figures(), which)](const Path& file) {
      if (const Result<> saved = save_file(file, csv); !saved) return workspace_.report(saved.error());
      workspace_.notify(editor::Tone::success, fmt::format("Saved {}.", to_utf8(file.filename())));
    };
    workspace_.choose_file({.purpose = editor::FileRequest::Purpose::save,
                            .title = "Export playtests as CSV",
                            .endings = {".csv"},
                            .suggestion = fmt::format(
                                "playtest-{}.csv", teaching::figures_names[static_cast<std::size_t>(which)]),
                            .chosen = save});
  }

  editor::Workspace& workspace_;
  TeachTab tab_ = TeachTab::curriculum;
  editor::LivePlaytests playtests_{request_frame};
  CurriculumPanel curriculum_{workspace_};
  PlaytestsPanel playtests_panel_{workspace_, playtests_};
  DesignerTour tour_{workspace_, playtests_, tab_};
};

}  // namespace

std::unique_ptr<Screen> make_teach_screen(editor::Workspace& workspace) {
  return std::make_unique<TeachScreen>(workspace);
}

}  // namespace waydown::ui
