#include "core/level/checks/checks.hpp"
#include "core/level/checks/fixes.hpp"

namespace waydown::checks {

void start(Survey& survey) {
  const Object* first = nullptr;
  for (std::size_t i = 0; i < survey.level.objects.size(); ++i) {
    const Object& object = survey.level.objects[i];
    if (!object.type->starts) continue;
    if (first == nullptr) {
      first = &object;
      continue;
    }
    const std::string message =
        fmt::format("{} is one too many: the level starts at '{}'", label(object), first->id);
    survey.error("extra-start", object, message).fix = remove_fix("Remove this start", &Level::objects, i);
  }
  if (first != nullptr) return;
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

}  // namespace waydown::checks
