#pragma once

#include <vector>

#include "core/proof/proof.hpp"

namespace waydown::editor {

/// What was found only in the level whose monsters stand still. It is a hint, so each is a warning.
std::vector<Problem> warnings_without_monsters(const proof::Proof& proof);

/// What the Problems panel lists for a proof: its findings, and if it is undecided, a row that says so, one
/// for each cause, and what was found without moving monsters.
std::vector<Problem> proof_rows(const proof::Proof& proof);

}  // namespace waydown::editor
