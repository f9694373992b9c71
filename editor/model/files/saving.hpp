#pragma once

#include <functional>

#include "editor/model/workspace.hpp"

// Saving may have to ask for a name or for consent, so `then` runs later, and only if all was saved.
namespace waydown::editor {

using Continuation = std::function<void()>;

/// Saves all that is unsaved. What is new or built in is given a file first.
void save_project(Workspace& workspace, const Continuation& then = {});
void save_level_as(Workspace& workspace, std::size_t index, const Continuation& then = {});
/// Levels that are new or built in get files beside it. In another folder, all its levels do.
void save_campaign_as(Workspace& workspace, const Continuation& then = {});

/// Runs `then` at once if nothing is unsaved, else when the user has saved or given up the changes.
void confirm_closing(Workspace& workspace, const Continuation& then);

}  // namespace waydown::editor
