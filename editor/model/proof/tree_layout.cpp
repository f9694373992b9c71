#include "editor/model/proof/tree_layout.hpp"

#include <algorithm>
#include <deque>
#include <limits>
#include <utility>

namespace waydown::editor {
namespace {

/// The left and right edges of a subtree on each of its rows, from its root's middle.
using TreeOutline = std::deque<std::pair<float, float>>;

/// Puts the subtrees side by side, centred on 0, and gives their outline.
TreeOutline pack_trees(const std::vector<std::size_t>& roots, std::vector<TreeNode>& nodes,
                       std::vector<TreeOutline>& outlines, float gap) {
  TreeOutline all;
  for (const std::size_t root : roots) {
    const TreeOutline outline = std::exchange(outlines[root], {});
    float shift = all.empty() ? 0 : std::numeric_limits<float>::lowest();
    for (std::size_t row = 0; row < std::min(all.size(), outline.size()); ++row) {
      shift = std::max(shift, all[row].second + gap - outline[row].first);
    }
    nodes[root].middle = shift;
    for (std::size_t row = 0; row < outline.size(); ++row) {
      if (row == all.size()) all.emplace_back(outline[row].first + shift, 0);
      all[row].second = outline[row].second + shift;
    }
  }
  const float centre = roots.empty() ? 0 : nodes[roots.back()].middle / 2;
  for (const std::size_t root : roots) nodes[root].middle -= centre;
  for (auto& [left, right] : all) {
    left -= centre;
    right -= centre;
  }
  return all;
}

}  // namespace

float lay_out_trees(std::vector<TreeNode>& nodes, float gap) {
  std::vector<std::vector<std::size_t>> children(nodes.size());
  std::vector<std::size_t> roots;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    (nodes[i].parent == TreeNode::root ? roots : children[nodes[i].parent]).push_back(i);
  }
  std::vector<TreeOutline> outlines(nodes.size());
  for (std::size_t i = nodes.size(); i-- > 0;) {
    outlines[i] = pack_trees(children[i], nodes, outlines, gap);
    outlines[i].emplace_front(-nodes[i].width / 2, nodes[i].width / 2);
  }
  float left = 0;
  float right = 0;
  for (const auto& row : pack_trees(roots, nodes, outlines, gap)) {
    left = std::min(left, row.first);
    right = std::max(right, row.second);
  }
  for (TreeNode& node : nodes) {
    const bool is_root = node.parent == TreeNode::root;
    node.middle += is_root ? -left : nodes[node.parent].middle;
    node.depth = is_root ? 0 : nodes[node.parent].depth + 1;
  }
  return right - left;
}

}  // namespace waydown::editor
