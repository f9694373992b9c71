#pragma once

#include "core/teaching/course.hpp"
#include "editor/cli/maps.hpp"

// What `publish` and `playtests` share.
namespace waydown::cli {

/// A level, a campaign, or another editor's map.
Result<teaching::Course> load_course(const Path& file, const Arguments& arguments, Pictures pictures);

/// may_replace(), and no run either.
Result<> may_replace_beside_runs(const Path& out);

}  // namespace waydown::cli
