#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "core/proof/commands/commands.hpp"
#include "core/proof/commands/outcomes.hpp"

namespace waydown::proof {

/// A move that is not plain, kept to tell which tiles are reached after the regions have been merged.
struct Arrival {
  Spot from = 0;
  Spot to = 0;
  bool goes_on = false;
  Clauses guard;
};

/// Outcomes as commands, with a probe wherever a question's goal can be had. The variables are the model's,
/// and then a flag for each set of marks that a question avoids, which says that one of them has come.
struct Translation {
  Translation(const Machine& machine, const Outcomes& outcomes, const Questions& questions,
              const Indexes& asked, Allowance& allowance);

  Commands commands;
  std::map<Marks, std::uint32_t> flags;
  std::vector<Arrival> arrivals;  ///< by `from`
};

}  // namespace waydown::proof
