#pragma once

#include <vector>

#include "core/teaching/course.hpp"
#include "core/teaching/playtest/run.hpp"

namespace waydown::editor {

/// Stands for the file of each of these runs.
inline constexpr const char* made_up_file = "the tour";

/// For the tour: bots that stray from the shortest wins of the first levels, which must be quick to prove.
std::vector<teaching::Run> made_up_runs(const teaching::Course& course);

}  // namespace waydown::editor
