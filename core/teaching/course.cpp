#include "core/teaching/course.hpp"

#include "core/level/campaign.hpp"
#include "core/level/json_source.hpp"

namespace waydown::teaching {

std::string title_of(const std::string& name, const Path& file) {
  if (!name.empty()) return name;
  const std::string file_name = to_utf8(file.filename());
  return file.empty() ? "Untitled" : file_name.substr(0, file_name.find('.', 1));
}

Course course_of(const LoadedLevels& loaded, const Path& file) {
  Course course{.file = file};
  for (const LoadedLevel& each : loaded.levels)
    course.levels.push_back({each.level, each.path, title_of(each.level.name, each.path)});
  course.title = course.levels.size() == 1 ? course.levels[0].title : title_of("", file);
  if (loaded.campaign) course.title = title_of(loaded.campaign->campaign.name, file);
  return course;
}

bool holds_levels(const Path& file) {
  if (std::error_code ignored; !is_builtin(file) && !std::filesystem::is_regular_file(file, ignored))
    return false;
  const Result<JsonSource> source = JsonSource::load(file);
  return source && (source->format() == level_format || source->format() == campaign_format);
}

}  // namespace waydown::teaching
