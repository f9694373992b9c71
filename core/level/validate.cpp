#include "core/level/validate.hpp"

#include <algorithm>
#include <utility>

#include "core/level/checks/checks.hpp"
#include "core/level/types/type.hpp"

namespace waydown {
namespace checks {

Problem Survey::about(const Hallway& hallway) const {
  const Room* room = rooms.find(hallway.from);
  if (room == nullptr) room = rooms.find(hallway.to);
  return {.object = hallway.id, .at = room != nullptr ? std::optional(room->area.centre()) : std::nullopt};
}

Problem Survey::about(const Object& object) const {
  const auto area = area_of(object, rooms);
  return {.object = object.id, .at = area ? std::optional(area->corner()) : std::nullopt};
}

Problem& Survey::add(Problem problem, std::string_view kind, Severity severity, std::string_view message) {
  problem.kind = kind;
  problem.severity = severity;
  problem.message = message;
  return problems.emplace_back(std::move(problem));
}

void Survey::find_floor() {
  if (!std::exchange(has_found_floor_, true)) floor = Floor(level);
}

const Object* Survey::object_called(std::string_view id) {
  if (!object_ids_) object_ids_ = IdIndex::of(level.objects);
  const std::uint32_t found = object_ids_->find(id);
  return found == IdIndex::none ? nullptr : &level.objects[found];
}

std::string label(const Object& object) { return fmt::format("{} '{}'", object.type->name, object.id); }

namespace {

void find_warnings(Survey& survey) {
  survey.find_floor();
  for (const auto check :
       {topics, locks, walls, edges, cut_off_rooms, crossings, repeated_lines, lessons, unknown_fields}) {
    check(survey);
  }
}

}  // namespace
}  // namespace checks

std::vector<Problem> validate(const Level& level) {
  checks::Survey survey(level);
  checks::find_errors(survey);
  checks::find_warnings(survey);
  return std::move(survey.problems);
}

std::vector<Problem> validation_errors(const Level& level) {
  checks::Survey survey(level);
  checks::find_errors(survey);
  return std::move(survey.problems);
}

bool has_errors(std::span<const Problem> problems) {
  return std::ranges::count(problems, Severity::error, &Problem::severity) > 0;
}

}  // namespace waydown
