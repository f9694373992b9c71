#pragma once

#include "core/base/files.hpp"
#include "core/level/level.hpp"

namespace waydown::cli {

/// Writes the level's lock-and-key graph: as Graphviz text if `output` ends in .dot or .gv, else as a PNG.
/// `file` is the level's, for errors.
Result<> write_lock_graph(const Level& level, const Path& file, const Path& output);

}  // namespace waydown::cli
