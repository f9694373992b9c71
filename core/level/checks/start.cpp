#include <memory>

#include "core/level/checks/checks.hpp"
#include "core/level/checks/fixes.hpp"

namespace waydown::checks {
namespace {

void report_extra_start(Survey& survey, std::size_t index, const Object& first) {
  const Object& object = survey.level.objects[index];
  const std::string message =
      fmt::format("{} is one too many: the level starts at '{}'", label(object), first.id);
  survey.error("extra-start", object, message).fix = remove_fix("Remove this start", &Level::objects, index);
}

void report_no_start(Survey& survey) {
  if (!survey.has_any_floor) {
    survey.error("no-start", survey.level, "the level has no start; draw a room to put one in");
    return;
  }
  const auto add_start = [](Level& level) {
    level.objects.push_back({.id = unused_id(level, "start"), .type = "start"});
    move_to_floor(level, level.objects.size() - 1);
  };
  survey.error("no-start", survey.level, "the level has no start").fix = {"Add a start", add_start};
}

}  // namespace

ObjectCheck start(Survey& survey) {
  const auto starts = std::make_shared<std::vector<std::size_t>>();
  const auto gather = [&survey, starts](std::size_t i) {
    if (survey.level.objects[i].type->starts) starts->push_back(i);
  };
  const auto judge = [&survey, starts] {
    if (starts->empty()) report_no_start(survey);
    for (std::size_t i = 1; i < starts->size(); ++i)
      report_extra_start(survey, (*starts)[i], survey.level.objects[starts->front()]);
  };
  return {gather, judge};
}

}  // namespace waydown::checks
