#pragma once

#include <map>
#include <optional>
#include <vector>

#include "core/proof/commands/order.hpp"
#include "core/proof/diagram/saturation.hpp"

namespace waydown::proof {

/// All that some commands can reach, as sets in a diagram.
class StateSpace {
 public:
  /// `mercy` is a variable that no command changes. Being stuck is judged after it has been set to 1.
  StateSpace(Commands commands, std::uint32_t mercy, Allowance& allowance);

  const Commands& commands() const { return commands_; }
  const Layers& layers() const { return layers_; }
  Diagram& diagram() { return diagram_; }
  const Diagram& diagram() const { return diagram_; }
  Set reachable() const { return reachable_; }

  /// The clauses on variables that have a layer.
  Event event_of(const Clauses& clauses) const;
  /// With the player's move between the regions.
  Event event_of(const Command& command) const;

  bool can_reach(std::uint32_t question) const;
  /// The states of `within` in which a probe of the question can happen.
  Set goal_states(std::uint32_t question, Set within);
  /// The reachable states from which some play leads to `set`.
  Set leading_to(Set set) { return backward_.closure(set, reachable_); }
  Set following(Set set) { return forward_.closure(set); }
  /// The reachable states from which the question's goal can be had.
  Set hopeful_states(std::uint32_t question);
  /// Those of `set` in which the variable has its first value.
  Set where_unchanged(std::uint32_t variable, Set set);

 private:
  std::vector<Event> all_events() const;
  Set first_state();

  Commands commands_;
  Layers layers_;
  std::uint32_t mercy_layer_;
  std::vector<Event> events_;
  std::multimap<std::uint32_t, Event> probes_;
  Diagram diagram_;
  Saturation forward_;
  Saturation backward_;
  Set reachable_;
  SetIndex index_;
  std::optional<Set> unhurt_;
};

}  // namespace waydown::proof
