#pragma once

#include <string>

#include "editor/model/files/saving.hpp"

// What stands between a save and the content that it would replace.
namespace waydown::editor {

struct Overwrite {
  Path file;
  std::string basis;  ///< see FileLink
  Continuation write;
  Continuation write_elsewhere;
};

/// Looks at the file, and writes at once if the editor holds all that is in it. Otherwise it asks, and looks
/// again after the answer, since the file may have changed while the question was open.
void overwrite_with_consent(Workspace& workspace, const Overwrite& overwrite);

/// For a file that the user has agreed to replace. That of a newer release holds what this one cannot read,
/// and another part of the campaign would be saved over it in turn, so those are refused.
Result<> check_replaceable(const Project& project, const Path& file);

/// Tells the user of a failure.
bool save_succeeded(Workspace& workspace, const Result<>& saved);

}  // namespace waydown::editor
