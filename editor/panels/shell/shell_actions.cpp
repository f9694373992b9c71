#include "editor/panels/shell/shell_actions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "editor/model/files/opening.hpp"
#include "editor/model/files/saving.hpp"
#include "editor/model/import/map_session.hpp"
#include "editor/panels/widgets/icons.hpp"

namespace waydown::ui {
namespace {

void add_file_actions(editor::Workspace& w) {
  w.actions.add({.id = "file.new",
                 .label = "New level",
                 .menu = "File",
                 .shortcuts = {"Ctrl+N"},
                 .icon = icon::file,
                 .hint = "Closes what is open and starts an empty level",
                 .run = [&w] { new_level(w); }});
  w.actions.add({.id = "file.new_campaign",
                 .label = "New campaign",
                 .menu = "File",
                 .icon = icon::clone,
                 .hint = "Closes what is open and starts a campaign of one empty level",
                 .run = [&w] { new_campaign(w); }});
  w.actions.add({.id = "file.open",
                 .label = "Open\u2026",
                 .menu = "File",
                 .shortcuts = {"Ctrl+O"},
                 .icon = icon::folder_open,
                 .hint = "A level, campaign, replay or trace, or a Tiled or LDtk map",
                 .run = [&w] { choose_and_open(w); }});
  w.actions.add({.id = "file.learn",
                 .label = "Open the learning campaign",
                 .menu = "File",
                 .icon = icon::graduation_cap,
                 .run = [&w] { open_file(w, editor::learning_campaign()); }});
  w.actions.add({.id = "file.save",
                 .label = "Save",
                 .menu = "File",
                 .group = 1,
                 .shortcuts = {"Ctrl+S"},
                 .icon = icon::save,
                 .hint = "Saves every changed level; a built-in one is saved as a copy",
                 .run = [&w] { save_project(w); }});
  w.actions.add({.id = "file.save_as",
                 .label = "Save level as\u2026",
                 .menu = "File",
                 .group = 1,
                 .shortcuts = {"Ctrl+Shift+S"},
                 .run = [&w] { save_level_as(w, w.project.current()); }});
  w.actions.add({.id = "file.save_campaign_as",
                 .label = "Save campaign as\u2026",
                 .menu = "File",
                 .group = 1,
                 .enabled = [&w] { return w.project.campaign().has_value(); },
                 .run = [&w] { save_campaign_as(w); }});
  w.actions.add({.id = "file.quit",
                 .label = "Quit",
                 .menu = "File",
                 .group = 99,
                 .shortcuts = {"Ctrl+Q"},
                 .icon = icon::sign_out,
                 .run = [&w] { confirm_closing(w, [&w] { w.quitting = true; }); }});
}

// The nearest readable level before or after the current one.
std::optional<std::size_t> neighbouring_level(const editor::Project& project, int step) {
  for (std::size_t i = project.current() + step; i < project.levels().size(); i += step) {
    if (!project.levels()[i].unreadable) return i;
  }
  return std::nullopt;
}

void add_campaign_actions(editor::Workspace& w) {
  const auto add_file = [&w](const Path& file) {
    w.project.add_level(file).map_error([&](const Error& error) { w.report(error); });
  };
  w.actions.add({.id = "campaign.add_new",
                 .label = "Add a new level",
                 .menu = "File",
                 .group = 2,
                 .shortcuts = {"Ctrl+Shift+N"},
                 .icon = icon::plus,
                 .hint = "Adds an empty level to the campaign, after this one",
                 .modes = {editor::Mode::edit},
                 .enabled = [&w] { return w.project.map == nullptr; },
                 .run = [&w] { w.project.add_level(editor::blank_level()); }});
  w.actions.add({.id = "campaign.add_file",
                 .label = "Add a level file\u2026",
                 .menu = "File",
                 .group = 2,
                 .icon = icon::folder,
                 .hint = "Adds a saved level to the campaign, after this one",
                 .modes = {editor::Mode::edit},
                 .enabled = [&w] { return w.project.map == nullptr; },
                 .run =
                     [&w, add_file] {
                       w.choose_file({.title = "Add a level", .endings = {".json"}, .chosen = add_file});
                     }});
  for (const int step : {-1, 1}) {
    w.actions.add(
        {.id = step < 0 ? "campaign.previous" : "campaign.next",
         .label = step < 0 ? "Previous level" : "Next level",
         .menu = "View",
         .group = 80,
         .shortcuts = {step < 0 ? "Ctrl+PageUp" : "Ctrl+PageDown"},
         .icon = step < 0 ? icon::chevron_up : icon::chevron_down,
         .modes = {editor::Mode::edit},
         .enabled = [&w, step] { return neighbouring_level(w.project, step).has_value(); },
         .run = [&w, step] { std::ignore = w.project.show(*neighbouring_level(w.project, step)); }});
  }
}

void add_undo_actions(editor::Workspace& w) {
  w.actions.add({.id = "edit.undo",
                 .label = "Undo",
                 .menu = "Edit",
                 .group = -1,
                 .shortcuts = {"Ctrl+Z"},
                 .icon = icon::undo,
                 .modes = {editor::Mode::edit},
                 .repeats = true,
                 .enabled =
                     [&w] {
                       return (w.project.map && w.project.map->can_undo()) ||
                              w.project.document().can_undo() || w.project.document().previewing();
                     },
                 .run =
                     [&w] {
                       w.project.map && !w.project.document().previewing() ? w.project.map->undo(w)
                                                                           : w.project.document().undo();
                     }});
  w.actions.add({.id = "edit.redo",
                 .label = "Redo",
                 .menu = "Edit",
                 .group = -1,
                 .shortcuts = {"Ctrl+Y", "Ctrl+Shift+Z"},
                 .icon = icon::redo,
                 .modes = {editor::Mode::edit},
                 .repeats = true,
                 .enabled = [&w] { return w.project.document().can_redo(); },
                 .run = [&w] { w.project.document().redo(); }});
}

void add_view_actions(editor::Workspace& w) {
  const auto add_mode = [&w](editor::Mode mode, const char* name, const char* label, const char* glyph,
                             const char* hint) {
    w.actions.add({.id = fmt::format("mode.{}", name),
                   .label = label,
                   .menu = "View",
                   .group = -1,
                   .shortcuts = {fmt::format("Ctrl+{}", static_cast<int>(mode) + 1)},
                   .icon = glyph,
                   .hint = hint,
                   .checked = [&w, mode] { return w.mode == mode; },
                   .run = [&w, mode] { w.mode = mode; }});
  };
  add_mode(editor::Mode::edit, "edit", "Edit", icon::pencil, "Build levels");
  add_mode(editor::Mode::play, "play", "Play", icon::gamepad,
           "Play the levels as they stand, beside the debugger");
  add_mode(editor::Mode::debug, "debug", "Debug", icon::bug, "Hunt ghosts in a trace of any game");
  add_mode(editor::Mode::teach, "teach", "Teach", icon::graduation_cap,
           "Plan lessons, publish, and see where testers got stuck");
  for (const int percent : {100, 125, 150, 175, 200}) {
    const float scale = static_cast<float>(percent) / 100;
    w.actions.add({.id = fmt::format("view.scale_{}", percent),
                   .label = fmt::format("Scale {}%", percent),
                   .menu = "View/Interface scale",
                   .group = 90,
                   .checked = [&w, scale] { return interface_scale(w) == scale; },
                   .run = [&w, scale] { interface_scale(w) = scale; }});
  }
  for (const float step : {0.25F, -0.25F}) {
    w.actions.add({.id = step > 0 ? "view.larger" : "view.smaller",
                   .label = step > 0 ? "Larger interface" : "Smaller interface",
                   .menu = "View/Interface scale",
                   .group = 91,
                   .shortcuts = {step > 0 ? "Ctrl+Alt+=" : "Ctrl+Alt+-"},
                   .run = [&w, step] { interface_scale(w) += step; }});
  }
}

}  // namespace

float& interface_scale(editor::Workspace& workspace, float fallback) {
  float& scale = workspace.settings.number("window.scale", fallback);
  scale = std::clamp(scale, 1.F, 3.F);
  return scale;
}

void add_shell_actions(editor::Workspace& workspace, const std::function<void()>& open_palette,
                       const std::function<void()>& open_shortcuts) {
  add_file_actions(workspace);
  add_campaign_actions(workspace);
  add_undo_actions(workspace);
  add_view_actions(workspace);
  workspace.actions.add({.id = "help.palette",
                         .label = "Find a command",
                         .menu = "Help",
                         .shortcuts = {"Ctrl+P", "Ctrl+K", "Ctrl+Shift+P"},
                         .icon = icon::search,
                         .run = open_palette});
  workspace.actions.add({.id = "help.shortcuts",
                         .label = "Keyboard shortcuts",
                         .menu = "Help",
                         .shortcuts = {"F1"},
                         .icon = icon::keyboard,
                         .run = open_shortcuts});
}

}  // namespace waydown::ui
