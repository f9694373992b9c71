#pragma once

#include "core/base/files.hpp"
#include "core/level/level.hpp"

namespace waydown::editor {

class Workspace;

/// Writes the level as a Tiled map, and its tileset image beside that. Returns the image's path.
Result<Path> export_level(const Level& level, const Path& map);

/// Asks for a file, and exports the current level as it stands.
void choose_and_export(Workspace& workspace);

}  // namespace waydown::editor
