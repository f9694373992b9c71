#include "core/proof/commands/commands.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace waydown::proof {
namespace {

void join_equal(std::vector<Command>& list) {
  const auto key = [](const Command& c) { return std::tie(c.from, c.to, c.clauses); };
  std::ranges::sort(list, [&](const Command& a, const Command& b) { return key(a) < key(b); });
  std::vector<Command> joined;
  for (Command& command : list) {
    if (joined.empty() || key(joined.back()) != key(command)) {
      joined.push_back(std::move(command));
    } else {
      Indexes& origins = joined.back().origins;
      origins.insert(origins.end(), command.origins.begin(), command.origins.end());
    }
  }
  for (Command& command : joined) sort_unique(command.origins);
  list = std::move(joined);
}

std::uint64_t mixed(std::uint64_t a, std::uint64_t b) {
  const std::uint64_t hash = (a * 0x9E3779B97F4A7C15 + b + 1) * 0xD6E8FEB86659FD93;
  return hash ^ hash >> 29;
}

/// Joins commands that are the same but for the relation of one variable. False if there were none.
bool join_neighbours(Commands& commands) {
  struct Opening {
    std::uint64_t rest;  ///< a hash of all but this clause's relation
    std::uint32_t command;
    std::uint32_t clause;

    auto operator<=>(const Opening&) const = default;
  };
  std::vector<Command>& list = commands.list;
  std::vector<Opening> openings;
  for (std::uint32_t c = 0; c < list.size(); ++c) {
    std::uint64_t whole = mixed(list[c].from, list[c].to);
    for (const std::uint32_t origin : list[c].origins) whole = mixed(whole, origin);
    for (const Clause clause : list[c].clauses) whole += mixed(clause.variable, clause.relation);
    for (std::uint32_t t = 0; t < list[c].clauses.size(); ++t) {
      const Clause clause = list[c].clauses[t];
      openings.push_back({mixed(whole - mixed(clause.variable, clause.relation), clause.variable), c, t});
    }
  }
  std::ranges::sort(openings);

  const auto match = [&](const Command& a, const Command& b, std::uint32_t but) {
    if (a.from != b.from || a.to != b.to || a.clauses.size() != b.clauses.size()) return false;
    for (std::uint32_t t = 0; t < a.clauses.size(); ++t) {
      if (t == but ? a.clauses[t].variable != b.clauses[t].variable : a.clauses[t] != b.clauses[t])
        return false;
    }
    return a.origins == b.origins;
  };
  bool any = false;
  for (std::size_t first = 0, end = 0; first < openings.size(); first = end) {
    while (end < openings.size() && openings[end].rest == openings[first].rest) ++end;
    while (first + 1 < end && list[openings[first].command].from == no_region) ++first;
    Command& keeper = list[openings[first].command];
    const std::uint32_t clause = openings[first].clause;
    std::vector<Transition> all;
    for (std::size_t other = first + 1; other < end; ++other) {
      Command& twin = list[openings[other].command];
      if (&twin == &keeper || !match(keeper, twin, clause)) continue;
      const std::vector<Transition>& more = commands.relations[twin.clauses[clause].relation];
      all.insert(all.end(), more.begin(), more.end());
      twin.from = no_region;
    }
    if (all.empty()) continue;
    const std::vector<Transition>& own = commands.relations[keeper.clauses[clause].relation];
    all.insert(all.end(), own.begin(), own.end());
    keeper.clauses[clause].relation = commands.relations.add(std::move(all));
    any = true;
  }
  return any;
}

}  // namespace

std::uint32_t Relations::add(std::vector<Transition> transitions) {
  sort_unique(transitions);
  const auto [entry, is_new] = numbers_.try_emplace(std::move(transitions), all_.size());
  if (is_new) {
    const std::vector<Transition>& list = entry->first;
    Entry made{&list, false, 0};
    for (std::size_t i = 0; i < list.size(); ++i) {
      made.changes = made.changes || list[i].from != list[i].to;
      if (i == 0 || list[i].from != list[i - 1].from) ++made.domain;
    }
    all_.push_back(made);
  }
  return entry->second;
}

bool Relations::allows(std::uint32_t relation, Value value) const {
  return std::ranges::binary_search((*this)[relation], value, {}, &Transition::from);
}

bool Commands::changes(const Clauses& clauses) const {
  return std::ranges::any_of(clauses, [this](Clause clause) { return relations.changes(clause.relation); });
}

void Commands::rename(const std::vector<Region>& renamed) {
  for (Command& command : list) {
    command.from = renamed[command.from];
    if (!command.is_probe()) command.to = renamed[command.to];
  }
  std::erase_if(list, [](const Command& command) { return command.from == no_region; });
  for (Region& region : region_of) {
    if (region != no_region) region = renamed[region];
  }
  start = renamed[start];
  regions = 0;
  for (const Region region : renamed) {
    if (region != no_region) regions = std::max(regions, region + 1);
  }
}

void tidy(Commands& commands, Allowance& allowance) {
  do {
    allowance.spend(commands.list.size());
    for (Command& command : commands.list) {
      std::erase_if(command.clauses, [&](Clause clause) {
        return !commands.guards(clause) && !commands.relations.changes(clause.relation);
      });
    }
    std::erase_if(commands.list, [&](const Command& command) {
      return command.from == no_region || (command.from == command.to && !commands.changes(command.clauses));
    });
    join_equal(commands.list);
  } while (join_neighbours(commands));
}

// Tarjan's algorithm, with a stack of its own: a room's states can form a path of millions.
Indexes strong_components(const Indexes& first, const Indexes& targets) {
  constexpr std::uint32_t unset = UINT32_MAX;
  struct Visit {
    std::uint32_t node, edge, number;
  };
  const std::size_t nodes = first.size() - 1;
  Indexes component(nodes, unset);
  Indexes lowest(nodes, unset);
  Indexes pending;
  std::vector<Visit> path;
  std::uint32_t visited = 0;
  std::uint32_t components = 0;
  const auto enter = [&](std::uint32_t node) {
    path.push_back({node, first[node], visited});
    lowest[node] = visited++;
    pending.push_back(node);
  };
  for (std::uint32_t root = 0; root < nodes; ++root) {
    if (lowest[root] == unset) enter(root);
    while (!path.empty()) {
      Visit& visit = path.back();
      if (visit.edge < first[visit.node + 1]) {
        const std::uint32_t next = targets[visit.edge];
        if (lowest[next] == unset) {
          enter(next);
          continue;
        }
        if (component[next] == unset) lowest[visit.node] = std::min(lowest[visit.node], lowest[next]);
        ++visit.edge;
        continue;
      }
      if (lowest[visit.node] == visit.number) {
        for (; component[visit.node] == unset; pending.pop_back()) component[pending.back()] = components;
        ++components;
      }
      path.pop_back();
    }
  }
  return component;
}

}  // namespace waydown::proof
