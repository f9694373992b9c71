#pragma once

#include <span>
#include <vector>

#include "core/level/level.hpp"
#include "core/level/problem.hpp"

namespace waydown {

/// All that is wrong with a level, errors first. It shares no state, so any thread may call it.
/// A quick fix is for the level as it was validated.
std::vector<Problem> validate(const Level& level);

/// Only the errors, which stop play and proof. Cheaper than validate().
std::vector<Problem> validation_errors(const Level& level);

bool has_errors(std::span<const Problem> problems);

}  // namespace waydown
