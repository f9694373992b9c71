#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/proof/search/graph.hpp"

namespace waydown::proof {

struct Untaught {
  std::uint32_t pupil = 0;
  std::string moves;  ///< a shortest play whose last move touches it too early
};

/// In file order. In a graph that is not complete it finds those whose shortest play lies within it.
std::vector<Untaught> find_untaught(const Wiring& wiring, Machine& machine, const Graph& graph,
                                    Budget& budget);

}  // namespace waydown::proof
