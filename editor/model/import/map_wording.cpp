#include "editor/model/import/map_wording.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "editor/model/import/map_session.hpp"

namespace waydown::editor {

std::optional<VerdictCaveat> verdict_caveat(const Project& project, const BackgroundProof& proof) {
  if (project.map == nullptr) return std::nullopt;
  if (const std::optional<Error>& error = project.map->error())
    return VerdictCaveat{"Out of date", describe(*error)};
  const Verdict verdict = proof.verdict();
  if (verdict != Verdict::proved && verdict != Verdict::broken) return std::nullopt;
  if (proof.result()->stop == proof::Stop::invalid_level) return std::nullopt;
  const import::Dungeon& dungeon = project.map->dungeon(project);
  const bool proved = verdict == Verdict::proved;
  if (proved && !dungeon.has_goal)
    return VerdictCaveat{
        "No goal",
        "Every play was tried for what is out of reach or can be lost. Name a goal to prove more."};
  if (dungeon.assumptions.empty()) return std::nullopt;
  return VerdictCaveat{proved ? "Proved, assuming\u2026" : "Broken, assuming\u2026",
                       fmt::format("This rests on {}, listed on the left.",
                                   count_of(dungeon.assumptions.size(), "assumption")),
                       proved};
}

std::string problem_text(const Project& project, const Problem& problem) {
  if (project.map == nullptr) return problem.message;
  if (problem.kind == "no-start")
    return "the map has no start: press Start on the left, then click where the player begins";
  const import::Dungeon& dungeon = project.map->dungeon(project);
  const std::string place = dungeon.whereabouts(problem.object, problem.at);
  return dungeon.in_map_terms(problem.message) + (place.empty() ? "" : " (" + place + ")");
}

}  // namespace waydown::editor
