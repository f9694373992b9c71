#pragma once

#include "editor/model/workspace.hpp"

namespace waydown::editor {

/// The campaign that the editor starts with.
Path learning_campaign();

/// Opens any file that Waydown knows, telling its kind by its content. Unsaved work is asked about first.
/// Fails, changing nothing, when a level or campaign cannot be read.
Result<> try_open_file(Workspace& workspace, const Path& file);
/// The same, with a failure shown as a notice.
void open_file(Workspace& workspace, const Path& file);

/// Asks for a file, and opens it.
void choose_and_open(Workspace& workspace);
/// Starts an empty level in place of what is open.
void new_level(Workspace& workspace);

}  // namespace waydown::editor
