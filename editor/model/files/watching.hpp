#pragma once

#include "editor/model/workspace.hpp"

namespace waydown::editor {

/// Looks at the project's files. A level that another program changed is reloaded as an undo step, or
/// the user is asked if it also has unsaved edits. Returns whether any file had changed.
bool follow_changes_on_disk(Workspace& workspace);

}  // namespace waydown::editor
