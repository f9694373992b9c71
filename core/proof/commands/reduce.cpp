#include <algorithm>
#include <numeric>
#include <set>
#include <span>
#include <tuple>
#include <utility>

#include "core/proof/commands/commands.hpp"

// Each step here takes tidy commands, which are sorted by region, and says whether it changed them.
namespace waydown::proof {
namespace {

std::span<const Command> commands_from(const Commands& commands, Region region) {
  const auto range = std::ranges::equal_range(commands.list, region, {}, &Command::from);
  return {range.begin(), range.end()};
}

bool drop_unreachable_regions(Commands& commands) {
  std::vector<Region> renamed(commands.regions, no_region);
  std::vector<Region> found = {commands.start};
  renamed[commands.start] = 0;
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (const Command& command : commands_from(commands, found[next])) {
      if (command.is_probe() || renamed[command.to] != no_region) continue;
      renamed[command.to] = static_cast<Region>(found.size());
      found.push_back(command.to);
    }
  }
  if (found.size() == commands.regions) return false;
  commands.rename(renamed);
  return true;
}

/// Regions between which the player can always walk both ways, with no effect, are one.
bool merge_free_cycles(Commands& commands) {
  Indexes first(commands.regions + 1);
  Indexes targets;
  for (const Command& command : commands.list) {
    if (!command.is_free_walk()) continue;
    ++first[command.from + 1];
    targets.push_back(command.to);
  }
  std::partial_sum(first.begin(), first.end(), first.begin());
  const Indexes component = strong_components(first, targets);
  if (std::ranges::max(component) + 1 == commands.regions) return false;
  commands.rename(component);
  return true;
}

/// A nook from which the player can always walk to a region that has all the nook's commands, as the tile of
/// a key is, offers no more and no less than that region.
bool absorb_nooks(Commands& commands) {
  const auto has = [&](Region region, Region to, const Clauses& clauses) {
    const auto key = [](const Command& c) { return std::tie(c.to, c.clauses); };
    const std::span<const Command> own = commands_from(commands, region);
    const auto found = std::partition_point(own.begin(), own.end(),
                                            [&](const Command& c) { return key(c) < std::tie(to, clauses); });
    return found != own.end() && key(*found) == std::tie(to, clauses);
  };
  std::vector<Region> host(commands.regions, no_region);
  for (const Command& walk : commands.list) {
    if (!walk.is_free_walk() || host[walk.from] != no_region) continue;
    const bool covered = std::ranges::all_of(commands_from(commands, walk.from), [&](const Command& command) {
      if (command.to != walk.from && command.to != walk.to) return has(walk.to, command.to, command.clauses);
      return !commands.changes(command.clauses) || has(walk.to, walk.to, command.clauses) ||
             has(walk.to, walk.from, command.clauses);
    });
    if (covered) host[walk.from] = walk.to;
  }
  std::vector<Region> renamed(commands.regions);
  Region count = 0;
  for (Region region = 0; region < commands.regions; ++region) {
    if (host[region] == no_region) renamed[region] = count++;
  }
  if (count == commands.regions) return false;
  // Free walks have no cycles left, so each chain of hosts ends.
  for (Region region = 0; region < commands.regions; ++region) {
    Region last = region;
    while (host[last] != no_region) last = host[last];
    renamed[region] = renamed[last];
  }
  commands.rename(renamed);
  return true;
}

/// Whether every choice of values passes one of the guards.
bool covers_everything(const Commands& commands, const std::vector<Clauses>& guards, Allowance& allowance) {
  if (guards.empty()) return false;
  if (std::ranges::any_of(guards, &Clauses::empty)) return true;
  const std::uint32_t variable = guards.front().front().variable;
  for (Value value = 0; value < commands.sizes[variable]; ++value) {
    allowance.spend(guards.size());
    std::vector<Clauses> rest;
    for (const Clauses& guard : guards) {
      const auto clause = std::ranges::find(guard, variable, &Clause::variable);
      if (clause != guard.end() && !commands.relations.allows(clause->relation, value)) continue;
      std::erase_if(rest.emplace_back(guard), [&](Clause other) { return other.variable == variable; });
    }
    if (!covers_everything(commands, rest, allowance)) return false;
  }
  return true;
}

/// Begins with no variable, and takes back each that decides whether something can happen to those it has.
bool drop_idle_variables(Commands& commands, Allowance& allowance) {
  std::vector<bool> needed(commands.sizes.size());
  for (const std::uint32_t variable : commands.pinned) needed[variable] = true;
  for (bool grew = true; grew;) {
    allowance.spend(commands.list.size());
    std::map<std::tuple<Region, Region, Clauses>, std::vector<Clauses>> guards_by_effect;
    for (const Command& command : commands.list) {
      Clauses effect;
      Clauses guard;
      for (const Clause clause : command.clauses) {
        if (needed[clause.variable]) {
          effect.push_back(clause);
        } else if (commands.guards(clause)) {
          guard.push_back(clause);
        }
      }
      if (command.from == command.to && !commands.changes(effect)) continue;
      guards_by_effect[{command.from, command.to, std::move(effect)}].push_back(std::move(guard));
    }
    grew = false;
    for (const auto& [effect, guards] : guards_by_effect) {
      if (covers_everything(commands, guards, allowance)) continue;
      grew = true;
      for (const Clauses& guard : guards) {
        for (const Clause clause : guard) needed[clause.variable] = true;
      }
    }
  }
  std::size_t dropped = 0;
  for (Command& command : commands.list) {
    dropped += std::erase_if(command.clauses, [&](Clause clause) { return !needed[clause.variable]; });
  }
  return dropped > 0;
}

}  // namespace

void reduce(Commands& commands, Allowance& allowance) {
  do {
    tidy(commands, allowance);
  } while (merge_free_cycles(commands) || absorb_nooks(commands) || drop_unreachable_regions(commands) ||
           drop_idle_variables(commands, allowance));
}

}  // namespace waydown::proof
