#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/teaching/playtest/playtests.hpp"
#include "editor/model/background.hpp"
#include "editor/model/workspace.hpp"

namespace waydown::editor {

/// The runs that have been opened, and their figures for the project as it stands.
class LivePlaytests {
 public:
  explicit LivePlaytests(std::function<void()> wake = {}) : worker_(std::move(wake)) {}

  /// For adding to, or emptying. The figures follow at the next update().
  teaching::RunPile& change_runs();
  bool empty() const { return pile_.runs.empty() && pile_.skipped.empty(); }
  std::size_t run_count() const { return pile_.runs.size(); }

  /// Call it each frame in which it is shown.
  void update(const Project& project);
  /// Null until the runs have been played again.
  const teaching::Playtests* figures() const { return progress_ ? &progress_->playtests : nullptr; }
  /// Whether shortest wins and unwinnable moments are still to come.
  bool proving() const { return !progress_ || !progress_->judged; }

 private:
  struct Progress {
    teaching::Playtests playtests;
    bool judged = false;
  };

  teaching::RunPile pile_;
  std::vector<std::uint64_t> revisions_;
  std::optional<Progress> progress_;
  Background<Progress> worker_;
};

/// Shows an attempt at `level`, or its first letters up to `moment`.
PlayRequest watch_attempt(const teaching::Playtests& playtests, std::size_t level, const teaching::Play& play,
                          const teaching::Moment* moment = nullptr);
/// Shows a run's wins and then its last attempt. None if they do not follow the levels as they stand.
std::optional<PlayRequest> watch_run(const teaching::Playtests& playtests, std::size_t run);

/// Opens files that came together: all the runs, and the first level or campaign. False if none is a run.
bool open_runs_among(Workspace& workspace, std::span<const Path> files);

}  // namespace waydown::editor
