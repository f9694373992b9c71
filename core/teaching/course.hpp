#pragma once

#include <string>
#include <vector>

#include "core/base/files.hpp"
#include "core/level/level.hpp"

namespace waydown {
struct LoadedLevels;
}

namespace waydown::teaching {

struct CourseLevel {
  Level level;
  Path file;             ///< empty if it was never saved
  std::string title;     ///< its name, else its file's
  bool has_goal = true;  ///< false for a map that need not be won
};

/// The levels that a player goes through: a campaign's, or one on its own.
struct Course {
  std::string title;
  Path file;  ///< empty if it was never saved
  std::vector<CourseLevel> levels;
};

std::string title_of(const std::string& name, const Path& file);
Course course_of(const LoadedLevels& loaded, const Path& file);
/// Whether it is a level or a campaign, by its `format`.
bool holds_levels(const Path& file);

}  // namespace waydown::teaching
