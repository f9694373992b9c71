#include "editor/model/teaching/project_course.hpp"

namespace waydown::editor {

teaching::Course course_of(const Project& project) {
  teaching::Course course{.file = project.path()};
  for (const ProjectLevel& each : project.levels()) {
    const Document& document = *each.document;
    course.levels.push_back({document.committed(), document.path(),
                             teaching::title_of(document.committed().name, document.path())});
  }
  course.title =
      project.campaign() ? teaching::title_of(project.campaign()->name, course.file) : course.levels[0].title;
  return course;
}

std::vector<std::uint64_t> revisions_of(const Project& project) {
  std::vector<std::uint64_t> revisions;
  for (const ProjectLevel& level : project.levels())
    revisions.push_back(level.document->committed_revision());
  return revisions;
}

}  // namespace waydown::editor
