#include "core/proof/commands/order.hpp"

#include <algorithm>
#include <numeric>

// Regions and variables are numbered as one list of items here, regions first.
namespace waydown::proof {
namespace {

/// Walks a breadth-first tree of the regions, small subtrees first, with each variable after its first user.
Indexes items_in_tree_order(const Commands& commands) {
  std::vector<std::vector<const Command*>> out(commands.regions);
  for (const Command& command : commands.list) out[command.from].push_back(&command);
  std::vector<Indexes> children(commands.regions);
  std::vector<bool> seen(commands.regions + commands.sizes.size());
  Indexes found = {commands.start};
  seen[commands.start] = true;
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (const Command* command : out[found[next]]) {
      if (command->is_probe() || seen[command->to]) continue;
      seen[command->to] = true;
      children[found[next]].push_back(command->to);
      found.push_back(command->to);
    }
  }
  Indexes weight(commands.regions, 1);
  for (auto region = found.rbegin(); region != found.rend(); ++region) {
    for (const Region child : children[*region]) weight[*region] += weight[child];
    std::ranges::stable_sort(children[*region], std::greater(), [&](Region child) { return weight[child]; });
  }
  Indexes items;
  for (Indexes waiting = {commands.start}; !waiting.empty();) {
    const Region region = waiting.back();
    waiting.pop_back();
    items.push_back(region);
    for (const Command* command : out[region]) {
      for (const Clause clause : command->clauses) {
        const std::uint32_t item = commands.regions + clause.variable;
        if (!seen[item]) items.push_back(item);
        seen[item] = true;
      }
    }
    waiting.insert(waiting.end(), children[region].begin(), children[region].end());
  }
  return items;
}

/// The FORCE heuristic of Aloul, Markov and Sakallah: each item moves to the mean of its groups' centres.
/// The order with the least total span is kept.
void pull_together(Indexes& items, const std::vector<Indexes>& groups, std::size_t item_count) {
  constexpr int rounds = 50;
  Indexes trial = items;
  Indexes place(item_count);
  std::size_t least_span = SIZE_MAX;
  for (int round = 0; round < rounds; ++round) {
    for (std::uint32_t i = 0; i < trial.size(); ++i) place[trial[i]] = i;
    std::vector<double> pull(item_count);
    Indexes pulls(item_count);
    std::size_t span = 0;
    for (const Indexes& group : groups) {
      double centre = 0;
      for (const std::uint32_t item : group) centre += place[item];
      for (const std::uint32_t item : group) {
        pull[item] += centre / static_cast<double>(group.size());
        ++pulls[item];
      }
      const auto [low, high] = std::ranges::minmax(group, {}, [&](std::uint32_t i) { return place[i]; });
      span += place[high] - place[low];
    }
    if (span < least_span) items = trial;
    least_span = std::min(least_span, span);
    for (const std::uint32_t item : trial)
      pull[item] = pulls[item] == 0 ? place[item] : pull[item] / pulls[item];
    std::ranges::stable_sort(trial, {}, [&](std::uint32_t item) { return pull[item]; });
  }
}

}  // namespace

Layers choose_layers(const Commands& commands) {
  std::vector<Indexes> groups;
  for (const Command& command : commands.list) {
    if (command.is_probe()) continue;
    Indexes& group = groups.emplace_back(Indexes{command.from, command.to});
    for (const Clause clause : command.clauses) group.push_back(commands.regions + clause.variable);
    sort_unique(group);
  }
  sort_unique(groups);
  Indexes items = items_in_tree_order(commands);
  pull_together(items, groups, commands.regions + commands.sizes.size());

  Layers layers{Indexes(commands.regions), Indexes(commands.sizes.size()), {0}};
  for (const std::uint32_t item : items) {
    const bool is_region = item < commands.regions;
    (is_region ? layers.of_region[item] : layers.of_variable[item - commands.regions]) = layers.sizes.size();
    layers.sizes.push_back(is_region ? 2 : commands.sizes[item - commands.regions]);
  }
  return layers;
}

}  // namespace waydown::proof
