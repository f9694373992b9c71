#include "core/level/validate.hpp"

#include <algorithm>

#include "core/level/checks/checks.hpp"
#include "core/level/vocabulary.hpp"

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

std::string label(const Object& object) { return fmt::format("{} '{}'", name_of(object.type), object.id); }

namespace {

void find_errors(Survey& survey) {
  for (const auto check : {ids, start, references, places, overlaps, actions, values}) check(survey);
}

void find_warnings(Survey& survey) {
  survey.floor = Floor(survey.level);
  for (const auto check :
       {topics, locks, walls, edges, cut_off_rooms, crossings, repeated_lines, unknown_fields}) {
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
