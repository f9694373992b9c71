#include "editor/panels/play/play_actions.hpp"

#include "editor/panels/widgets/icons.hpp"

namespace waydown::ui {
namespace {

/// Adds an action that works in play mode while there is a game.
void add_in_play(editor::Workspace& workspace, editor::PlayMode& mode, editor::Action action) {
  action.modes = {editor::Mode::play};
  action.enabled = [&mode, also = std::move(action.enabled)] { return mode.playing() && (!also || also()); };
  workspace.actions.add(std::move(action));
}

void add_move_actions(editor::Workspace& workspace, editor::PlayMode& mode) {
  editor::PlaySession& session = mode.session();
  const auto add = [&](char letter, editor::Action action) {
    action.repeats = action.menu.empty();
    action.group = 1;
    action.enabled = [&session] { return session.can_move(); };
    action.run = [&session, letter] { session.move(letter); };
    add_in_play(workspace, mode, std::move(action));
  };
  add('U', {.id = "play.up", .label = "Step up", .shortcuts = {"Up", "W"}, .icon = icon::chevron_up});
  add('D', {.id = "play.down", .label = "Step down", .shortcuts = {"Down", "S"}, .icon = icon::chevron_down});
  add('L', {.id = "play.left", .label = "Step left", .shortcuts = {"Left", "A"}, .icon = icon::chevron_left});
  add('R',
      {.id = "play.right", .label = "Step right", .shortcuts = {"Right", "D"}, .icon = icon::chevron_right});
  add('W', {.id = "play.wait", .label = "Wait a turn", .shortcuts = {"Space"}, .icon = icon::hourglass_half});
  add('H', {.id = "play.history",
            .label = "History",
            .menu = "Play",
            .shortcuts = {"H"},
            .icon = icon::history,
            .hint = "Show again what this level's announcers have said"});
  add('Q', {.id = "play.query",
            .label = "Query",
            .menu = "Play",
            .shortcuts = {"Q"},
            .icon = icon::question_circle,
            .hint = "Ask the objects near the player to describe themselves"});
}

void add_run_actions(editor::Workspace& workspace, editor::PlayMode& mode) {
  editor::PlaySession& session = mode.session();
  workspace.actions.add({.id = "play.start",
                         .label = "Play this level",
                         .menu = "Play",
                         .shortcuts = {"F5"},
                         .icon = icon::play,
                         .hint = "Play the level as it stands, and then the rest of its campaign",
                         .run = [&workspace] { workspace.play({.level = workspace.project.current()}); }});
  workspace.actions.add({.id = "play.campaign",
                         .label = "Play from the first level",
                         .menu = "Play",
                         .shortcuts = {"Ctrl+F5"},
                         .icon = icon::list,
                         .enabled = [&workspace] { return workspace.project.campaign().has_value(); },
                         .run = [&workspace] { workspace.play({}); }});
  workspace.actions.add({.id = "play.stop",
                         .label = "Back to editing",
                         .menu = "Play",
                         .shortcuts = {"Escape"},
                         .icon = icon::pencil,
                         .modes = {editor::Mode::play},
                         .run = [&mode] { mode.leave(); }});
  add_in_play(workspace, mode,
              {.id = "play.restart",
               .label = "Restart",
               .menu = "Play",
               .group = 1,
               .shortcuts = {"R"},
               .icon = icon::refresh,
               .hint = "Go back to the start of this level",
               .run = [&session] { session.restart_level(); }});
  add_in_play(workspace, mode,
              {.id = "play.restart_all",
               .label = "Restart the whole run",
               .menu = "Play",
               .group = 1,
               .shortcuts = {"Shift+R"},
               .icon = icon::fast_backward,
               .run = [&session] { session.restart(); }});
  add_in_play(workspace, mode,
              {.id = "play.continue",
               .label = "Continue",
               .menu = "Play",
               .group = 1,
               .shortcuts = {"Enter"},
               .icon = icon::play,
               .hint = "Go on from a breakpoint, or return to the latest turn",
               .enabled = [&session] { return session.stopped_at() || session.rewound(); },
               .run = [&session] { session.resume(); }});
}

void add_replay_actions(editor::Workspace& workspace, editor::PlayMode& mode) {
  editor::PlaySession& session = mode.session();
  const auto open = [&mode](const Path& file) { mode.open_replay(file); };
  workspace.openers[editor::FileKind::replay] = open;
  workspace.actions.add({.id = "replay.open",
                         .label = "Open replay...",
                         .menu = "Play",
                         .group = 2,
                         .icon = icon::folder_open,
                         .run = [&workspace, open] {
                           workspace.choose_file(
                               {.title = "Open replay", .endings = {".replay.json"}, .chosen = open});
                         }});
  add_in_play(workspace, mode,
              {.id = "replay.save",
               .label = "Save replay...",
               .menu = "Play",
               .group = 2,
               .icon = icon::save,
               .hint = "Every move is recorded. Save them, with what they gave, as a regression test",
               .enabled = [&session] { return session.position() > 0; },
               .run = [&mode] { mode.save_replay(); }});
  add_in_play(workspace, mode,
              {.id = "replay.watch",
               .label = "Watch",
               .menu = "Play",
               .group = 2,
               .shortcuts = {"P"},
               .icon = icon::film,
               .hint = "Play or pause the recorded moves",
               .enabled = [&session] { return !session.moves().empty(); },
               .checked = [&session] { return session.running(); },
               .run = [&session] { session.running() ? session.pause() : session.run(); }});
  add_in_play(workspace, mode,
              {.id = "replay.back",
               .label = "One move back",
               .menu = "Play",
               .group = 2,
               .shortcuts = {"[", "Backspace"},
               .icon = icon::step_backward,
               .repeats = true,
               .enabled = [&session] { return session.position() > 0; },
               .run = [&session] { session.seek(session.position() - 1); }});
  add_in_play(workspace, mode,
              {.id = "replay.forward",
               .label = "One move on",
               .menu = "Play",
               .group = 2,
               .shortcuts = {"]"},
               .icon = icon::step_forward,
               .repeats = true,
               .enabled = [&session] { return !session.finished(); },
               .run = [&session] { session.seek(session.position() + 1); }});
}

void add_play_view_actions(editor::Workspace& workspace, editor::PlayMode& mode, const PlayOptions& options,
                           PlayMap& map) {
  const auto add_switch = [&](bool& value, editor::Action action) {
    action.menu = "Play";
    action.group = 3;
    action.checked = [&value] { return value; };
    action.run = [&value] { value = !value; };
    add_in_play(workspace, mode, std::move(action));
  };
  add_switch(options.darkness, {.id = "play.darkness",
                                .label = "Darkness",
                                .shortcuts = {"N"},
                                .icon = icon::moon,
                                .hint = "Show only what is near the player"});
  add_switch(options.wiring, {.id = "play.wiring",
                              .label = "Wiring",
                              .shortcuts = {"X"},
                              .icon = icon::link,
                              .hint = "Show wires and hidden objects"});
  add_switch(options.debugger, {.id = "play.debugger",
                                .label = "Debugger",
                                .shortcuts = {"B"},
                                .icon = icon::columns,
                                .hint = "Show the debugger beside the game, or fold it away"});
  add_in_play(workspace, mode,
              {.id = "play.fit",
               .label = "Reset the view",
               .menu = "Play",
               .group = 3,
               .shortcuts = {"F"},
               .icon = icon::expand,
               .run = [&map] { map.reset_camera(); }});
}

}  // namespace

void add_play_actions(editor::Workspace& workspace, editor::PlayMode& mode, const PlayOptions& options,
                      PlayMap& map) {
  add_move_actions(workspace, mode);
  add_run_actions(workspace, mode);
  add_replay_actions(workspace, mode);
  add_play_view_actions(workspace, mode, options, map);
  workspace.actions.add({.id = "help.tour",
                         .label = "Guided tour: four classic faults",
                         .menu = "Help",
                         .icon = icon::graduation_cap,
                         .hint = "Watch a game leak listeners, and see the cure",
                         .run = [&mode, &options] {
                           options.debugger = true;
                           options.darkness = false;
                           mode.go_to_tour_stop(0);
                         }});
}

}  // namespace waydown::ui
