#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <vector>

#include "core/proof/diagram/diagram.hpp"

// A level as guarded commands between regions. It is what the rules were seen to do, and knows no types.
namespace waydown::proof {

using Region = std::uint32_t;
inline constexpr Region no_region = UINT32_MAX;

/// What a command asks of one variable and makes of it. Each is kept once, so numbers compare as they do.
class Relations {
 public:
  std::uint32_t add(std::vector<Transition> transitions);
  const std::vector<Transition>& operator[](std::uint32_t relation) const { return *all_[relation].list; }
  bool changes(std::uint32_t relation) const { return all_[relation].changes; }
  /// The number of values that it applies to.
  std::uint32_t domain(std::uint32_t relation) const { return all_[relation].domain; }
  bool allows(std::uint32_t relation, Value value) const;

 private:
  struct Entry {
    const std::vector<Transition>* list;
    bool changes;
    std::uint32_t domain;
  };

  std::map<std::vector<Transition>, std::uint32_t> numbers_;
  std::vector<Entry> all_;
};

struct Clause {
  std::uint32_t variable = 0;
  std::uint32_t relation = 0;

  auto operator<=>(const Clause&) const = default;
};

using Clauses = std::vector<Clause>;

struct Command {
  /// A command to `first_probe + q` is a probe: it goes nowhere, and says that question q's goal can be had.
  static constexpr Region first_probe = 0x8000'0000;

  Region from = 0;
  Region to = 0;
  Clauses clauses;  ///< by variable
  Indexes origins;  ///< the moves that it stands for, as Edge::of(spot, move); sorted

  bool is_probe() const { return to >= first_probe; }
  bool is_free_walk() const { return clauses.empty() && !is_probe(); }
};

struct Commands {
  Indexes sizes;   ///< by variable: how many values it has
  Indexes pinned;  ///< variables that stay although no command asks about them
  Relations relations;
  std::vector<Command> list;
  std::uint32_t regions = 0;
  Region start = 0;
  std::vector<Region> region_of;  ///< by spot; `no_region` where no command leads

  bool changes(const Clauses& clauses) const;
  bool guards(Clause clause) const { return relations.domain(clause.relation) < sizes[clause.variable]; }
  /// `renamed` gives each region's new number, or `no_region` to drop it with its commands.
  void rename(const std::vector<Region>& renamed);
};

/// Drops what does nothing, and joins commands that are equal or differ only in one variable's values.
/// Commands of different origins stay apart in the second case.
void tidy(Commands& commands, Allowance& allowance);

/// Merges regions and drops variables until nothing changes. Whether a probe can be reached from a state, and
/// whether a state can be reached, stay as they were for what is left of the state.
void reduce(Commands& commands, Allowance& allowance);

/// Numbers the strongly connected parts of a graph so that no edge leads to a higher number. The edges from
/// node n are `targets[first[n]]` up to `targets[first[n + 1]]`.
Indexes strong_components(const Indexes& first, const Indexes& targets);

}  // namespace waydown::proof
