#include "core/proof/diagram/diagram.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace waydown::proof {

Diagram::Diagram(Indexes sizes, Allowance& allowance) : sizes_(std::move(sizes)), allowance_(allowance) {}

std::size_t Diagram::open(std::uint32_t layer) {
  allowance_.spend(1 + sizes_[layer] / 8);
  const std::size_t at = drafts_.size();
  for (Value value = 0; value < sizes_[layer]; ++value) drafts_.push_back(empty_set);
  return at;
}

std::size_t Diagram::slot_of(std::uint32_t layer, const Set* children) const {
  const std::uint32_t size = sizes_[layer];
  std::uint64_t hash = layer;
  for (Value value = 0; value < size; ++value) hash = (hash + children[value]) * 0x9E3779B97F4A7C15;
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t at = (hash >> 32) & mask;; at = (at + 1) & mask) {
    const Set set = slots_[at];
    if (set == empty_set) return at;
    if (nodes_[set] == layer && std::equal(children, children + size, &nodes_[set + 1])) return at;
  }
}

Set Diagram::close(std::uint32_t layer, std::size_t at) {
  const std::span<const Set> children(&drafts_[at], sizes_[layer]);
  Set set = empty_set;
  if (std::ranges::any_of(children, [](Set child) { return child != empty_set; })) {
    Set& slot = slots_[slot_of(layer, children.data())];
    if (slot == empty_set) {
      if (nodes_.size() > UINT32_MAX / 2) throw GaveUp();
      slot = static_cast<Set>(nodes_.size());
      nodes_.push_back(layer);
      nodes_.insert(nodes_.end(), children.begin(), children.end());
      ++node_count_;
    }
    set = slot;
  }
  drafts_.resize(at);
  if (node_count_ * 2 > slots_.size()) {
    slots_.assign(slots_.size() * 4, empty_set);
    for (Set node = leaf + 1; node < nodes_.size(); node += 1 + sizes_[nodes_[node]]) {
      slots_[slot_of(nodes_[node], &nodes_[node + 1])] = node;
    }
  }
  return set;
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
  const auto tag = static_cast<std::uint32_t>(operation);
  if (const Set known = combined_.find(a, b, tag); known != Memo::absent) return known;
  const std::uint32_t layer = layer_of(a);
  const std::size_t at = open(layer);
  for (Value value = 0; value < sizes_[layer]; ++value) {
    const Set below = combine(operation, child(a, value), child(b, value));
    draft(at, value) = below;
  }
  return combined_.keep(a, b, tag, close(layer, at));
}

Set Diagram::image(const Event& event, Set set) {
  Memo memo;
  return image(event, set, memo);
}

Set Diagram::image(std::span<const LayerChange> event, Set set, Memo& memo) {
  if (event.empty() || set == empty_set) return set;
  if (const Set known = memo.find(set, 0, 0); known != Memo::absent) return known;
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
  return memo.keep(set, 0, 0, close(layer, at));
}

Set Diagram::zeroed(Set set, const std::vector<bool>& layers) {
  Memo memo;
  return zeroed(set, layers, memo);
}

Set Diagram::zeroed(Set set, const std::vector<bool>& layers, Memo& memo) {
  if (set <= leaf) return set;
  if (const Set known = memo.find(set, 0, 0); known != Memo::absent) return known;
  const std::uint32_t layer = layer_of(set);
  const std::size_t at = open(layer);
  for (Value value = 0; value < sizes_[layer]; ++value) {
    const Value to = layers[layer] ? 0 : value;
    const Set below = zeroed(child(set, value), layers, memo);
    const Set both = unite(draft(at, to), below);
    draft(at, to) = both;
  }
  return memo.keep(set, 0, 0, close(layer, at));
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
  if (seen.find(from, to, 0) != Memo::absent) return false;
  seen.keep(from, to, 0, 0);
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
