#pragma once

#include <vector>

#include "core/proof/model/machine.hpp"
#include "core/proof/search/budget.hpp"

namespace waydown::proof {

/// Searches until `quarry` fires, no state is left or the budget stops it. Any play will do, so it goes on
/// from the states in which most has been taken and used up. Gives the bits that changed in any state.
std::vector<Word> hunt(Machine& machine, const Actor& quarry, Budget& budget);

}  // namespace waydown::proof
