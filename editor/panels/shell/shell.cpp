#include "editor/panels/shell/shell.hpp"

#include <fmt/format.h>

#include <chrono>
#include <utility>

#include "core/base/system.hpp"
#include "editor/art/image.hpp"
#include "editor/model/files/opening.hpp"
#include "editor/model/files/recovery.hpp"
#include "editor/model/files/watching.hpp"
#include "editor/model/teaching/live_playtests.hpp"
#include "editor/panels/shell/frame.hpp"
#include "editor/panels/shell/shell_actions.hpp"
#include "editor/panels/widgets/widgets.hpp"
#include "editor/platform/frames.hpp"
#include "editor/platform/window.hpp"

namespace waydown::ui {
namespace {

constexpr std::chrono::duration<double> chore_interval{1.0};

/// The settings and their file. One that cannot be read, such as a newer release's, is left as it is.
class SettingsFile {
 public:
  explicit SettingsFile(editor::Workspace& workspace) : workspace_(workspace) {
    const Result<editor::Settings> loaded = editor::Settings::load(file_);
    writable_ = loaded.has_value();
    if (loaded) {
      workspace.settings = stored_ = *loaded;
    } else {
      workspace.notify(editor::Tone::warning, "Settings will not be remembered. " + describe(loaded.error()));
    }
  }

  void store() {
    if (!writable_ || workspace_.settings == stored_) return;
    stored_ = workspace_.settings;
    const Result<> saved = stored_.save(file_);
    writable_ = saved.has_value();
    if (saved) return;
    workspace_.notify(editor::Tone::warning, "Settings will not be remembered. " + describe(saved.error()));
    request_frame();
  }

 private:
  editor::Workspace& workspace_;
  Path file_ = system::config_folder() / "settings.json";
  editor::Settings stored_;
  bool writable_ = true;
};

/// The interface grows and shrinks with the monitor's scale, from the size that the user chose.
float scale_on_monitor(editor::Workspace& workspace, float monitor) {
  const float before = std::exchange(workspace.settings.number("window.monitor_scale", monitor), monitor);
  if (before > 0 && before != monitor) interface_scale(workspace) *= monitor / before;
  return interface_scale(workspace);
}

// The title, the size, the close button and dropped files.
void tend_window(Window& window, editor::Workspace& workspace) {
  const editor::Project& project = workspace.project;
  window.set_title(fmt::format("{}{} - Waydown", project.unsaved() ? "* " : "", project.title()));
  workspace.settings.number("window.width", 0) = window.size().x;
  workspace.settings.number("window.height", 0) = window.size().y;
  editor::remember_current_level(workspace);
  if (!workspace.questions.empty()) {
    window.take_close_request();
  } else if (window.take_close_request()) {
    workspace.run("file.quit");
    request_frame();
  }
  if (Dialog::any_shown()) return;
  // Only one project can be open, so of several dropped files that are no runs the first is taken.
  if (const std::vector<Path> dropped = window.take_dropped_files(); !dropped.empty()) {
    if (!editor::open_runs_among(workspace, dropped)) editor::open_file(workspace, dropped.front());
    request_frame();
  }
}

}  // namespace

Result<> run_editor(const Launch& launch) {
  editor::Workspace workspace;
  SettingsFile settings(workspace);
  const auto opened = Window::open(
      {workspace.settings.number("window.width", 0), workspace.settings.number("window.height", 0)});
  if (!opened) return fail(opened.error());
  Window& window = **opened;
  interface_scale(workspace, window.content_scale());
  if (const auto icon = art::read_png(builtin_path("assets/icon.png"))) {
    window.set_icon(icon->width, icon->height, icon->pixels.data());
  }

  Frame frame(workspace, launch);
  if (launch.file.empty() && launch.mode == editor::Mode::edit) {
    editor::reopen_last_project(workspace);
  } else if (auto learning = editor::Project::open(editor::learning_campaign())) {
    workspace.project = std::move(*learning);
  }
  workspace.mode = launch.mode;
  if (!launch.file.empty()) {
    if (Result<> file = editor::try_open_file(workspace, launch.file); !file) return file;
  }
  editor::Recovery recovery(system::state_folder() / "recovery");
  recovery.offer(workspace);

  auto next_chores = std::chrono::steady_clock::now() + chore_interval;
  bool was_unsaved = false;
  Path offered_for = workspace.project.path();
  system::catch_stop_requests();
  while (!workspace.quitting && !system::interrupted()) {
    if (window.wait_for_frame(chore_interval.count())) {
      const double seconds = window.begin_frame(scale_on_monitor(workspace, window.content_scale()));
      frame.draw(seconds);
      window.end_frame();
      tend_window(window, workspace);
      // At once, or a kill just after a save would offer older work as unsaved.
      const bool unsaved = workspace.project.unsaved();
      if (std::exchange(was_unsaved, unsaved) && !unsaved) recovery.discard();
      if (workspace.project.path() != offered_for) {
        offered_for = workspace.project.path();
        recovery.offer(workspace, editor::Recovery::Which::of_open_files);
        request_frame();
      }
    }
    if (std::chrono::steady_clock::now() < next_chores) continue;
    next_chores = std::chrono::steady_clock::now() + chore_interval;
    if (!Dialog::any_shown() && editor::follow_changes_on_disk(workspace)) request_frame();
    if (workspace.drop_outdated_notices()) request_frame();
    if (recovery.autosave(workspace)) request_frame();
    settings.store();
  }
  settings.store();
  if (!workspace.quitting) return recovery.last_autosave(workspace);
  recovery.discard();
  return {};
}

}  // namespace waydown::ui
