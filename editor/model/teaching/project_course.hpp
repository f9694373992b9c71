#pragma once

#include <cstdint>
#include <vector>

#include "core/teaching/course.hpp"
#include "editor/model/project.hpp"

namespace waydown::editor {

/// The project's levels as they stand.
teaching::Course course_of(const Project& project);
/// Whether it is a level, a campaign or another editor's map.
bool can_be_a_course(const Path& file);
/// Equal for equal levels in an equal order.
std::vector<std::uint64_t> revisions_of(const Project& project);

}  // namespace waydown::editor
