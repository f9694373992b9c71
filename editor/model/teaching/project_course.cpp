#include "editor/model/teaching/project_course.hpp"

#include "core/import/open_map.hpp"
#include "core/teaching/playtest/run.hpp"

namespace waydown::editor {

teaching::Course course_of(const Project& project) {
  teaching::Course course{.file = project.path()};
  for (const ProjectLevel& each : project.levels()) {
    const Document& document = *each.document;
    course.levels.push_back({document.committed(), document.path(),
                             teaching::title_of(document.committed().name, document.path()),
                             document.has_goal()});
  }
  course.title =
      project.campaign() ? teaching::title_of(project.campaign()->name, course.file) : course.levels[0].title;
  return course;
}

bool can_be_a_course(const Path& file) {
  std::error_code ignored;
  return teaching::holds_levels(file) || (std::filesystem::is_regular_file(file, ignored) &&
                                          !teaching::looks_like_runs(file) && import::is_map_file(file));
}

std::vector<std::uint64_t> revisions_of(const Project& project) {
  std::vector<std::uint64_t> revisions;
  for (const ProjectLevel& level : project.levels())
    revisions.push_back(level.document->committed_revision());
  return revisions;
}

}  // namespace waydown::editor
