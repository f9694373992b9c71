#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/play/game.hpp"
#include "core/play/replay.hpp"
#include "editor/model/workspace.hpp"

namespace waydown::editor {

/// What play mode is to run, and where it came from.
struct PlayPlan {
  play::Setup setup;
  std::vector<Path> files;  ///< one for each level; empty for a level that was never saved
  Path campaign;            ///< empty unless all of a saved campaign is played
  std::string moves;        ///< to watch
  std::string title;        ///< says what the moves show
  bool from_proof = false;  ///< the moves are a witness or a solution
  bool by_tester = false;   ///< they are shown like a proof's, but are a playtest's
  std::optional<play::Expectation> expect;
  std::optional<std::size_t> project_level;  ///< the place of its first level in the open project, if there
  std::string remark;                        ///< why less is played than was asked for
};

/// The project's levels as they stand, up to the first later one that cannot be played.
PlayPlan plan_for(const Project& project, const PlayRequest& request);
/// A level or campaign as it is on disk.
Result<PlayPlan> plan_for_file(const Path& file);
/// A replay's moves on its source. Levels that are open in `project` are played with their unsaved edits.
Result<PlayPlan> plan_for_replay(const Path& file, const Project& project);

/// The replay that repeats `moves` and expects what they gave, before it is saved somewhere.
struct Recording {
  Path source;
  play::Replay replay;
};

/// A replay starts where a file starts. So a run that began part-way through a campaign is cut to its first
/// level, and one that began at the cursor or differs from the files fails.
Result<Recording> record(const PlayPlan& plan, std::string_view moves);
Result<> save_recording(const Path& file, Recording recording);

}  // namespace waydown::editor
