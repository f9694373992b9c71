#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/level/campaign.hpp"
#include "editor/model/project.hpp"

namespace waydown::editor {

/// What a recovery file holds: which files were open, and the content of those that were unsaved.
struct ProjectCopy {
  struct Entry {
    Path path;
    std::optional<Level> unsaved;
    std::string basis;  ///< see FileLink
  };

  std::string title;
  std::optional<Campaign> campaign;  ///< its own list of levels is unused
  Path campaign_path;
  std::string campaign_basis;
  bool campaign_unsaved = false;
  std::size_t current = 0;
  std::vector<Entry> levels;
};

ProjectCopy copy_of(const Project& project);
/// Opens the files again, with each unsaved level as an undo step on top of its file. A file that has changed
/// meanwhile is left for follow_changes_on_disk() to find.
Project restore(const ProjectCopy& copy);

/// Fails if load_recovery() would.
Result<std::string> recovery_text(const ProjectCopy& copy);
Result<ProjectCopy> load_recovery(const Path& file);

}  // namespace waydown::editor
