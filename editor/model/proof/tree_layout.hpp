#pragma once

#include <cstddef>
#include <vector>

namespace waydown::editor {

/// A node of a forest, which comes after its parent in their list.
struct TreeNode {
  static constexpr std::size_t root = -1;

  std::size_t parent = root;
  float width = 0;
  std::size_t depth = 0;  ///< given by lay_out_trees()
  float middle = 0;       ///< likewise; the leftmost edge is at 0
};

/// Packs subtrees as closely as `gap` lets them, with each parent centred over its children. Gives the width.
float lay_out_trees(std::vector<TreeNode>& nodes, float gap);

}  // namespace waydown::editor
