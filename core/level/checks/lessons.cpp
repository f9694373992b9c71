#include <algorithm>
#include <unordered_set>
#include <utility>

#include "core/base/text.hpp"
#include "core/level/checks/checks.hpp"
#include "core/level/checks/fixes.hpp"

// Lessons that would pass the proof without teaching anything.
namespace waydown::checks {
namespace {

bool has_message(const Object& teacher) {
  return std::ranges::any_of(teacher.lines(teacher.type->lesson),
                             [](const std::string& line) { return !trim(line).empty(); });
}

/// Empty if the player may touch it, as far as can be told without a proof.
std::string why_untouchable(Survey& survey, const Object& object) {
  const std::optional<Rect> area = area_of(object, survey.rooms);
  if (!area) return "it has no place";
  const Variant& variant = survey.variants.of(object);
  if (!variant.touchable) return "the player passes it by";
  if (object.hidden && !variant.variables[hidden_variable].changes()) return "nothing shows it";
  if (area->w == 1 && area->h == 1 && !survey.floor.is_floor(area->corner())) return "it is inside a wall";
  return {};
}

void check_pupil(Survey& survey, std::size_t index) {
  const Object& pupil = survey.level.objects[index];
  const std::string why = why_untouchable(survey, pupil);
  if (why.empty()) return;
  const std::string message =
      fmt::format("{} is taught by '{}', but is never touched ({}), so that checks nothing{}", label(pupil),
                  pupil.taught_by, why, pupil.type->can_fire ? "; use 'after' to claim the order" : "");
  Problem& problem = survey.warning("untouched-pupil", pupil, message);
  if (!pupil.type->can_fire || !pupil.after.empty() || pupil.taught_by == pupil.id) {
    problem.fix = set_fix("Clear taught_by", index, &Object::taught_by, {});
    return;
  }
  problem.fix = edit_fix("Claim that it comes after " + pupil.taught_by, &Level::objects, index,
                         [](Object& changed) { changed.after = std::exchange(changed.taught_by, {}); });
}

}  // namespace

void lessons(Survey& survey) {
  std::unordered_set<std::string_view> named;
  for (std::size_t i = 0; i < survey.level.objects.size(); ++i) {
    if (survey.level.objects[i].taught_by.empty()) continue;
    named.insert(survey.level.objects[i].taught_by);
    check_pupil(survey, i);
  }
  for (const Object& object : survey.level.objects) {
    if (object.type->lesson.empty() || has_message(object)) continue;
    if (!named.contains(object.id) && object.lines("teaches").empty()) continue;
    survey.warning("empty-lesson", object, label(object) + " is a lesson, but has no message");
  }
}

}  // namespace waydown::checks
