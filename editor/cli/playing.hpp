#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/files.hpp"
#include "core/play/game.hpp"
#include "editor/cli/command.hpp"

// What `play`, `replay` and `check` share.
namespace waydown::cli {

/// The levels of a level or campaign file, ready to play. Their warnings go to standard error.
Result<std::vector<Level>> load_for_play(const Path& file, const Arguments& arguments = {});

/// Refuses a level, a campaign and a replay of a later release: a slip of the shell's completion must not
/// cost the user one of those.
Result<> may_replace(const Path& out);

/// Writes a replay of `game`, which was given `moves`, that expects what came of them.
Result<> save_replay(const Path& out, const Path& source, const std::string& moves, const play::Game& game);

void print_warnings(const std::vector<Error>& warnings);

/// For a command that goes on to its next file: the `"error"` field to put first in its JSON document.
std::string error_field(const std::optional<Error>& error);

/// The status that stands for both: unreadable input, then a finding, then a spent budget.
Exit worse_of(Exit a, Exit b);

}  // namespace waydown::cli
