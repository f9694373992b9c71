#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/proof/search/graph.hpp"

// Questions as walks over a graph. No state records what has happened: the plays in which some mark has not
// come are the paths that avoid it, so each such question costs a walk, and not twice the states.
namespace waydown::proof {

/// Answers the `reach` questions that avoid something, as far as the graph shows them.
void walk_avoiding(const Graph& graph, const std::vector<Question*>& questions, Budget& budget);

/// A shortest play without `avoid` that leads to a state for which `wanted` holds, if the graph shows one.
std::optional<std::string> nearest_state(const Graph& graph, const Marks& avoid,
                                         const std::function<bool(StateId)>& wanted, Budget& budget);

/// For a complete graph: by state, whether some play from it has a mark of `goal`. Wrong after a cancel.
/// The states that are set in `reaches` count as goals too.
std::vector<std::uint8_t> states_that_reach(const Graph& graph, const Marks& goal, Budget& budget,
                                            std::vector<std::uint8_t> reaches = {});

}  // namespace waydown::proof
