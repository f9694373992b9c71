#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/proof/diagram/allowance.hpp"
#include "core/proof/diagram/memo.hpp"
#include "core/proof/model/question.hpp"

namespace waydown::proof {

/// One of a variable's values, numbered from 0, which is the one that it starts with.
using Value = std::uint32_t;

struct Transition {
  Value from = 0;
  Value to = 0;

  auto operator<=>(const Transition&) const = default;
};

/// What an event asks of the variable in one layer, and what it makes of it.
struct LayerChange {
  std::uint32_t layer = 0;
  std::span<const Transition> transitions;
};

/// From the top layer down, and never empty. It leaves the other layers alone.
using Event = std::vector<LayerChange>;

/// A set of states in a Diagram. Equal sets have equal numbers.
using Set = std::uint32_t;
inline constexpr Set empty_set = 0;

/// Sets of states as a multi-valued decision diagram: a layer for each variable, from 1 at the bottom, and no
/// path skips a layer. Nodes live as long as the diagram, which the allowance keeps small.
class Diagram {
 public:
  /// The set below layer 1 that is not empty.
  static constexpr Set leaf = 1;

  /// `sizes[layer]` is the number of values; `sizes[0]` is unused.
  Diagram(Indexes sizes, Allowance& allowance);

  std::uint32_t top() const { return static_cast<std::uint32_t>(sizes_.size() - 1); }
  std::uint32_t size_of(std::uint32_t layer) const { return sizes_[layer]; }
  std::uint32_t layer_of(Set set) const { return nodes_[set]; }
  Set child(Set set, Value value) const { return nodes_[set + 1 + value]; }
  Allowance& allowance() { return allowance_; }

  /// A node is built on a stack: open() makes room for its children, all empty, and close() ends it.
  std::size_t open(std::uint32_t layer) {
    allowance_.spend(1 + sizes_[layer] / 8);
    const std::size_t at = std::exchange(drafted_, drafted_ + sizes_[layer]);
    if (drafted_ > drafts_.size()) drafts_.resize(drafted_);
    // Most layers are flags, for which a call of memset costs more than the rest.
    drafts_[at] = drafts_[drafted_ - 1] = empty_set;
    if (sizes_[layer] > 2) std::fill_n(&drafts_[at], sizes_[layer], empty_set);
    return at;
  }
  Set& draft(std::size_t at, Value value) { return drafts_[at + value]; }
  Set close(std::uint32_t layer, std::size_t at);

  /// A state is its values, by layer.
  Set single(std::span<const Value> state);
  bool contains(Set set, std::span<const Value> state) const;
  double count(Set set) const;

  Set unite(Set a, Set b) { return combine(Operation::unite, a, b); }
  Set intersect(Set a, Set b) { return combine(Operation::intersect, a, b); }
  Set subtract(Set a, Set b) { return combine(Operation::subtract, a, b); }
  /// Where the event leads from the set.
  Set image(const Event& event, Set set);
  /// The same states, with 0 in the layers that are marked.
  Set zeroed(Set set, const std::vector<bool>& layers);

 private:
  enum class Operation : std::uint32_t { unite, intersect, subtract };
  struct Node {
    std::uint32_t hash_of_children;
    Set set;

    std::uint32_t hash() const { return hash_of_children; }
  };

  Set combine(Operation operation, Set a, Set b);
  Set image(std::span<const LayerChange> event, Set set, Memo& memo);
  Set zeroed(Set set, const std::vector<bool>& layers, Memo& memo);

  Indexes sizes_;
  Allowance& allowance_;
  std::vector<std::uint32_t> nodes_ = {0, 0};  ///< each is its layer and then its children
  std::vector<Set> drafts_;
  std::size_t drafted_ = 0;  ///< how much of `drafts_` is in use
  // By layer: small tables grow within the processor's cache.
  std::vector<TaggedTable<Node>> known_;
  std::vector<std::array<Memo, 3>> combined_;  ///< and by Operation
};

/// A set's nodes by layer, so that a question about an event looks only at the layers which that spans.
class SetIndex {
 public:
  SetIndex(Diagram& diagram, Set set);

  /// Whether the event can happen in some state of the set.
  bool enables(const Event& event) const;
  /// Whether it leads from some state of the set to one outside it.
  bool is_left_by(const Event& event) const;

 private:
  bool escapes(std::span<const LayerChange> event, Set from, Set to, Memo& seen) const;

  Diagram& diagram_;
  std::vector<std::vector<Set>> layers_;
};

}  // namespace waydown::proof
