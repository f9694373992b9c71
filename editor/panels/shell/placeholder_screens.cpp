#include "editor/panels/screen.hpp"
#include "editor/panels/shell/campaign_list.hpp"
#include "editor/panels/widgets/widgets.hpp"

// Stands in for each screen that has no source yet.
namespace waydown::ui {
namespace {
struct Placeholder : Screen {
  explicit Placeholder(editor::Workspace& w) : workspace(w) {}
  void draw() override {
    const Panel panel("levels", {px(240), 0});
    list.draw(workspace);
  }
  editor::Workspace& workspace;
  CampaignList list;
};
}  // namespace
#ifndef HAS_edit
std::unique_ptr<Screen> make_edit_screen(editor::Workspace& w) { return std::make_unique<Placeholder>(w); }
#endif
#ifndef HAS_play
std::unique_ptr<Screen> make_play_screen(editor::Workspace& w) { return std::make_unique<Placeholder>(w); }
#endif
#ifndef HAS_debug
std::unique_ptr<Screen> make_debug_screen(editor::Workspace& w) { return std::make_unique<Placeholder>(w); }
#endif
#ifndef HAS_import
std::unique_ptr<Screen> make_import_screen(editor::Workspace& w) { return std::make_unique<Placeholder>(w); }
#endif
std::unique_ptr<Screen> make_placeholder(editor::Workspace& w) { return std::make_unique<Placeholder>(w); }
}  // namespace waydown::ui
