#pragma once

#include <optional>
#include <string>

#include "editor/model/project.hpp"
#include "editor/model/proof/background_proof.hpp"

// What the editor says differently while a map is open in place.
namespace waydown::editor {

struct VerdictCaveat {
  std::string word;
  std::string explanation;
  bool is_warning = true;  ///< false leaves a broken level's badge as loud as it is
};

/// None if the verdict stands as it is.
std::optional<VerdictCaveat> verdict_caveat(const Project& project, const BackgroundProof& proof);
/// The message, with the map, layer and tile as the map's own editor has them.
std::string problem_text(const Project& project, const Problem& problem);

}  // namespace waydown::editor
