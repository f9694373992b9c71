#pragma once

#include <string>
#include <vector>

#include "core/proof/lock_graph.hpp"

// What the lock-and-key graph says, for a picture or for Graphviz.
namespace waydown::editor {

struct LogicLine {
  std::string text;
  std::string item;    ///< whose colour it has; empty for a switch or a plain obstacle
  std::string object;  ///< where a click goes
  bool optional = false;
};

/// "hall, vault +2", or where it is if it has no room.
std::string region_title(const proof::LockGraph::Region& region);
/// What can be had or set off in each region. Like items are counted on one line.
std::vector<std::vector<LogicLine>> opener_lines(const proof::LockGraph& graph);
/// What the passage asks for. Empty for one that is simply one-way.
std::vector<LogicLine> passage_lines(const proof::LockGraph& graph, const proof::LockGraph::Passage& passage);
/// What the graph cannot vouch for, or empty.
std::string graph_caveat(const proof::LockGraph& graph, bool of_map);

std::string graphviz_text(const proof::LockGraph& graph, const std::string& caveat);

}  // namespace waydown::editor
