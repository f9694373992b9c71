#pragma once

#include <vector>

#include "core/proof/model/machine.hpp"
#include "core/proof/search/budget.hpp"

namespace waydown::proof {

/// Answers questions that avoid nothing and want no moves, in at most about `states` states. Any play will
/// do, so it goes on from the states in which most has been taken and used up. Gives the bits that changed.
std::vector<Word> hunt(Machine& machine, const std::vector<Question*>& questions, std::size_t states,
                       Budget& budget);

}  // namespace waydown::proof
