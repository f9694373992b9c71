#include "core/proof/diagram/diagram.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace waydown::proof {

Diagram::Diagram(Indexes sizes, Allowance& allowance)
    : sizes_(std::move(sizes)), allowance_(allowance), known_(sizes_.size()), combined_(sizes_.size()) {}

Set Diagram::close(std::uint32_t layer, std::size_t at) {
  const std::span<const Set> children(&drafts_[at], sizes_[layer]);
  drafted_ = at;
  std::uint64_t hash = 0;
  Set any = empty_set;
  for (const Set child : children) {
    hash = (hash + child) * 0x9E3779B97F4A7C15;
    any |= child;
  }
  if (any == empty_set) return empty_set;
  const Node node{static_cast<std::uint32_t>(hash >> 32), static_cast<Set>(nodes_.size())};
  const auto same = [&](const Node& other) {
    return std::ranges::mismatch(children, std::span(&nodes_[other.set + 1], children.size())).in1 ==
           children.end();
  };
  if (const Node* known = known_[layer].find(node.hash(), same)) return known->set;
  if (nodes_.size() > UINT32_MAX / 2) throw GaveUp();
  nodes_.push_back(layer);
  for (const Set child : children) nodes_.push_back(child);
  known_[layer].add(node);
  return node.set;
}

Set Diagram::single(std::span<const Value> state) {
  Set set = leaf;
  for (std::uint32_t layer = 1; layer <= top(); ++layer) {
    const std::size_t at = open(layer);
    draft(at, state[layer]) = set;
    set = close(layer, at);
  }
  return set;
}

bool Diagram::contains(Set set, std::span<const Value> state) const {
  while (set > leaf) set = child(set, state[layer_of(set)]);
  return set == leaf;
}

double Diagram::count(Set set) const {
  std::unordered_map<Set, double> paths = {{set, 1}};
  for (std::uint32_t layer = layer_of(set); layer > 0; --layer) {
    for (const auto& [node, ways] : std::exchange(paths, {})) {
      for (Value value = 0; value < sizes_[layer]; ++value) {
        if (child(node, value) != empty_set) paths[child(node, value)] += ways;
      }
    }
  }
  return paths[leaf];
}

Set Diagram::combine(Operation operation, Set a, Set b) {
  if (a == b) return operation == Operation::subtract ? empty_set : a;
  if (operation != Operation::subtract && a < b) std::swap(a, b);
  if (a == empty_set || b == empty_set) return operation == Operation::intersect ? empty_set : a;
  const std::uint32_t layer = layer_of(a);
  Memo& memo = combined_[layer][static_cast<std::size_t>(operation)];
  if (const Set known = memo.find(a, b); known != Memo::absent) return known;
  const std::size_t at = open(layer);
  for (Value value = 0; value < sizes_[layer]; ++value) {
    const Set below = combine(operation, child(a, value), child(b, value));
    draft(at, value) = below;
  }
  return memo.keep(a, b, close(layer, at));
}

Set Diagram::image(const Event& event, Set set) {
  Memo memo;
  return image(event, set, memo);
}

Set Diagram::image(std::span<const LayerChange> event, Set set, Memo& memo) {
  if (event.empty() || set == empty_set) return set;
  if (const Set known = memo.find(set, 0); known != Memo::absent) return known;
  const std::uint32_t layer = layer_of(set);
  const std::size_t at = open(layer);
  if (event.front().layer == layer) {
    for (const auto [from, to] : event.front().transitions) {
      const Set below = image(event.subspan(1), child(set, from), memo);
      const Set both = unite(draft(at, to), below);
      draft(at, to) = both;
    }
  } else {
    for (Value value = 0; value < sizes_[layer]; ++value) {
      const Set below = image(event, child(set, value), memo);
      draft(at, value) = below;
    }
  }
  return memo.keep(set, 0, close(layer, at));
}

Set Diagram::zeroed(Set set, const std::vector<bool>& layers) {
  Memo memo;
  return zeroed(set, layers, memo);
}

Set Diagram::zeroed(Set set, const std::vector<bool>& layers, Memo& memo) {
  if (set <= leaf) return set;
  if (const Set known = memo.find(set, 0); known != Memo::absent) return known;
  const std::uint32_t layer = layer_of(set);
  const std::size_t at = open(layer);
  for (Value value = 0; value < sizes_[layer]; ++value) {
    const Value to = layers[layer] ? 0 : value;
    const Set below = zeroed(child(set, value), layers, memo);
    const Set both = unite(draft(at, to), below);
    draft(at, to) = both;
  }
  return memo.keep(set, 0, close(layer, at));
}

SetIndex::SetIndex(Diagram& diagram, Set set) : diagram_(diagram), layers_(diagram.top() + 1) {
  if (set != empty_set) layers_.back() = {set};
  for (std::uint32_t layer = diagram.top(); layer > 1; --layer) {
    std::vector<Set>& below = layers_[layer - 1];
    for (const Set node : layers_[layer]) {
      for (Value value = 0; value < diagram.size_of(layer); ++value) {
        if (diagram.child(node, value) != empty_set) below.push_back(diagram.child(node, value));
      }
    }
    std::ranges::sort(below);
    below.erase(std::unique(below.begin(), below.end()), below.end());
  }
}

bool SetIndex::enables(const Event& event) const {
  Memo seen;
  return std::ranges::any_of(layers_[event.front().layer],
                             [&](Set node) { return escapes(event, node, empty_set, seen); });
}

bool SetIndex::is_left_by(const Event& event) const {
  Memo seen;
  return std::ranges::any_of(layers_[event.front().layer],
                             [&](Set node) { return escapes(event, node, node, seen); });
}

/// Whether the event leads from a state of `from` to one that is not in `to`.
bool SetIndex::escapes(std::span<const LayerChange> event, Set from, Set to, Memo& seen) const {
  if (from == empty_set) return false;
  if (event.empty()) return diagram_.subtract(from, to) != empty_set;
  if (seen.find(from, to) != Memo::absent) return false;
  seen.keep(from, to, 0);
  diagram_.allowance().spend(1);
  const auto below = [&](Value value) { return to == empty_set ? empty_set : diagram_.child(to, value); };
  const std::uint32_t layer = diagram_.layer_of(from);
  if (event.front().layer == layer) {
    return std::ranges::any_of(event.front().transitions, [&](Transition transition) {
      return escapes(event.subspan(1), diagram_.child(from, transition.from), below(transition.to), seen);
    });
  }
  for (Value value = 0; value < diagram_.size_of(layer); ++value) {
    if (escapes(event, diagram_.child(from, value), below(value), seen)) return true;
  }
  return false;
}

}  // namespace waydown::proof
