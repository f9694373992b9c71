#include "editor/cli/courses.hpp"

#include "core/teaching/playtest/run.hpp"
#include "editor/cli/playing.hpp"

namespace waydown::cli {

Result<teaching::Course> load_course(const Path& file, const Arguments& arguments, Pictures pictures) {
  return load_levels_or_map(file, arguments, pictures).map([&](const LevelsOrMap& loaded) {
    teaching::Course course = teaching::course_of(loaded, file);
    for (std::size_t i = 0; loaded.map != nullptr && i < course.levels.size(); ++i)
      course.levels[i].has_goal = loaded.dungeons[i]->has_goal;
    return course;
  });
}

Result<> may_replace_beside_runs(const Path& out) {
  if (!teaching::looks_like_runs(out)) return may_replace(out);
  return fail({.kind = "usage", .cause = "the output would replace a run", .file = to_utf8(out)});
}

}  // namespace waydown::cli
