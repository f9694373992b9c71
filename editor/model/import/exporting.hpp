#pragma once

#include <vector>

#include "core/base/files.hpp"
#include "core/level/level.hpp"

namespace waydown::editor {

class Workspace;

struct LevelToExport {
  Level level;
  Path file;  ///< that its types files and its sprite sheet are relative to; may be empty
  bool for_godot_3 = false;
};

/// Writes the level as a Tiled map, and its tileset image beside that. Returns the image's path.
Result<Path> export_level(const LevelToExport& level, const Path& map);
/// Writes a numbered map and image for each level, and returns the maps. If one cannot be exported, none is.
Result<std::vector<Path>> export_levels(const std::vector<LevelToExport>& levels, const Path& folder);

/// Asks for a file, and exports the current level as it stands.
void choose_and_export(Workspace& workspace);
void choose_and_export_campaign(Workspace& workspace);

}  // namespace waydown::editor
