#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/proof/search/graph.hpp"

namespace waydown::proof {

struct Softlock {
  std::string moves;   ///< a shortest play after which the level cannot be won
  TileSet still_open;  ///< where the player can get to after them
  std::vector<Step> no_return;
};

/// For the complete graph of a level that can be won. None also when it is cancelled.
std::optional<Softlock> find_softlock(const Machine& machine, Graph& graph, Budget& budget);

}  // namespace waydown::proof
