#pragma once

#include <optional>
#include <vector>

#include "core/proof/commands/state_space.hpp"

namespace waydown::proof {

/// A state of some commands.
struct Waypoint {
  Region region = 0;
  std::vector<Value> values;  ///< by layer, with 0 for each region

  auto operator<=>(const Waypoint&) const = default;
};

/// Finds a way through the commands to a set of states, and trims it until it has no deed to spare.
class Planner {
 public:
  explicit Planner(StateSpace& space);

  /// Every state on the way, from the first. `target` is reachable, and not empty.
  std::vector<Waypoint> plan(Set target);

 private:
  struct Action {
    Region from = 0;
    Region to = 0;
    Event event;
    bool changes = false;
  };
  /// A deed, and what came of it. The walk to it is found anew whenever it is needed.
  struct Leg {
    const Action* action = nullptr;
    Waypoint after;
  };

  bool is_in(Set set, Region region, std::vector<Value>& values);
  const Indexes& walk_from(const Waypoint& place, Region goal = no_region);
  bool can_walk(const Waypoint& place, Region goal);
  std::vector<Leg> choices_from(const Waypoint& place);
  std::optional<Region> target_near(Waypoint place, Set target);
  std::vector<Leg> search(Set target, Set hopeful, std::size_t most_tries);
  std::optional<Waypoint> repeat(const Leg& leg, const Waypoint& place);
  bool try_without(std::vector<Leg>& legs, std::size_t dropped, Set target);

  StateSpace& space_;
  std::vector<std::vector<Action>> actions_;  ///< by region
  Region end_ = 0;                            ///< where the plan under way meets its target
  Indexes walked_;
  Indexes came_from_;  ///< by region, for the last walk
};

}  // namespace waydown::proof
