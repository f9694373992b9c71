#pragma once

#include "editor/model/workspace.hpp"

namespace waydown::editor {

/// The campaign that the editor starts with the first time.
Path learning_campaign();

/// Opens any file that Waydown knows, telling its kind by its content. Unsaved work is asked about first.
/// Fails, changing nothing, when a level or campaign cannot be read.
Result<> try_open_file(Workspace& workspace, const Path& file);
/// The same, with a failure shown as a notice.
void open_file(Workspace& workspace, const Path& file);

/// Puts `project` in place of what is open, without asking.
void take_up(Workspace& workspace, Project project);

/// Asks for a file, and opens it.
void choose_and_open(Workspace& workspace);
/// Starts an empty level in place of what is open.
void new_level(Workspace& workspace);
/// The same, with a campaign of one empty level.
void new_campaign(Workspace& workspace);

/// Puts a file that was opened or saved among the recent ones, and notes the project for the next start.
void remember_file(Workspace& workspace, const Path& file);
/// Notes the current level for the next start.
void remember_current_level(Workspace& workspace);
/// Opens the project that was open last, at the same level, or else the learning campaign.
void reopen_last_project(Workspace& workspace);

}  // namespace waydown::editor
