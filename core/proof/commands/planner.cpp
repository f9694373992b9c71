#include "core/proof/commands/planner.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace waydown::proof {
namespace {

std::span<const Transition> transitions_from(const LayerChange& change, Value value) {
  const auto range = std::ranges::equal_range(change.transitions, value, {}, &Transition::from);
  return {range.begin(), range.end()};
}

bool can_leave_as_it_is(const Event& event, const std::vector<Value>& values) {
  return std::ranges::all_of(event, [&](const LayerChange& change) {
    return std::ranges::binary_search(change.transitions,
                                      Transition{values[change.layer], values[change.layer]});
  });
}

bool is_enabled(const Event& event, const std::vector<Value>& values) {
  return std::ranges::none_of(event, [&](const LayerChange& change) {
    return transitions_from(change, values[change.layer]).empty();
  });
}

template <class Visit>
void for_each_result(std::span<const LayerChange> event, std::vector<Value>& values, const Visit& visit) {
  if (event.empty()) return visit();
  const Value before = values[event.front().layer];
  for (const Transition transition : transitions_from(event.front(), before)) {
    values[event.front().layer] = transition.to;
    for_each_result(event.subspan(1), values, visit);
  }
  values[event.front().layer] = before;
}

}  // namespace

Planner::Planner(StateSpace& space)
    : space_(space), actions_(space.commands().regions), came_from_(actions_.size(), no_region) {
  for (const Command& command : space.commands().list) {
    if (command.is_probe()) continue;
    actions_[command.from].push_back({command.from, command.to, space.event_of(command.clauses),
                                      space.commands().changes(command.clauses)});
  }
}

bool Planner::is_in(Set set, Region region, std::vector<Value>& values) {
  Value& here = values[space_.layers().of_region[region]];
  here = 1;
  const bool inside = space_.diagram().contains(set, values);
  here = 0;
  return inside;
}

/// The regions that the player can get to with no change, nearest first, as far as `goal`.
const Indexes& Planner::walk_from(const Waypoint& place, Region goal) {
  for (const Region region : walked_) came_from_[region] = no_region;
  walked_.assign(1, place.region);
  came_from_[place.region] = place.region;
  for (std::size_t next = 0; next < walked_.size() && (goal == no_region || came_from_[goal] == no_region);
       ++next) {
    for (const Action& action : actions_[walked_[next]]) {
      if (came_from_[action.to] != no_region || !can_leave_as_it_is(action.event, place.values)) continue;
      came_from_[action.to] = action.from;
      walked_.push_back(action.to);
    }
  }
  space_.diagram().allowance().spend(1 + walked_.size() / 16);
  return walked_;
}

bool Planner::can_walk(const Waypoint& place, Region goal) {
  walk_from(place, goal);
  return came_from_[goal] != no_region;
}

std::vector<Planner::Leg> Planner::choices_from(const Waypoint& place) {
  std::vector<Leg> choices;
  std::vector<Value> values = place.values;
  for (const Region region : walk_from(place)) {
    for (const Action& action : actions_[region]) {
      if (!action.changes || !is_enabled(action.event, values)) continue;
      for_each_result(action.event, values, [&] {
        if (values != place.values) choices.push_back({&action, {action.to, values}});
      });
    }
  }
  space_.diagram().allowance().spend(choices.size() * (1 + values.size() / 64));
  return choices;
}

std::optional<Region> Planner::target_near(Waypoint place, Set target) {
  for (const Region region : walk_from(place)) {
    if (is_in(target, region, place.values)) return region;
  }
  return std::nullopt;
}

/// Depth-first among the `hopeful` states, with the nearest of the least used deeds first. Empty if it fails.
std::vector<Planner::Leg> Planner::search(Set target, Set hopeful, std::size_t most_tries) {
  std::vector<Leg> legs = {
      {nullptr, {space_.commands().start, std::vector<Value>(space_.layers().sizes.size())}}};
  std::set<Waypoint> seen = {legs.front().after};
  std::map<const Action*, int> uses;
  while (!legs.empty() && seen.size() <= most_tries) {
    if (const std::optional<Region> end = target_near(legs.back().after, target)) {
      end_ = *end;
      return legs;
    }
    std::vector<Leg> choices = choices_from(legs.back().after);
    std::ranges::stable_sort(choices, {}, [&](const Leg& leg) { return uses[leg.action]; });
    const auto arrives = [&](Leg& leg) { return is_in(target, leg.after.region, leg.after.values); };
    if (const auto last = std::ranges::find_if(choices, arrives); last != choices.end())
      std::iter_swap(choices.begin(), last);
    const auto chosen = std::ranges::find_if(choices, [&](Leg& leg) {
      return is_in(hopeful, leg.after.region, leg.after.values) && seen.insert(leg.after).second;
    });
    if (chosen == choices.end()) {
      legs.pop_back();
    } else {
      ++uses[chosen->action];
      legs.push_back(std::move(*chosen));
    }
  }
  return {};
}

/// The same deed from another state, if it can be done there and is of any effect.
std::optional<Waypoint> Planner::repeat(const Leg& leg, const Waypoint& place) {
  if (!is_enabled(leg.action->event, place.values) || !can_walk(place, leg.action->from)) return std::nullopt;
  Waypoint after{leg.action->to, place.values};
  for (const LayerChange& change : leg.action->event) {
    const std::span<const Transition> ways = transitions_from(change, place.values[change.layer]);
    const auto same = std::ranges::find(ways, leg.after.values[change.layer], &Transition::to);
    after.values[change.layer] = (same != ways.end() ? *same : ways.front()).to;
  }
  return after.values == place.values ? std::nullopt : std::optional(std::move(after));
}

/// Leaves out one leg, and with it those that then cannot be done.
bool Planner::try_without(std::vector<Leg>& legs, std::size_t dropped, Set target) {
  std::vector<Leg> rest = {legs[dropped - 1]};
  for (std::size_t next = dropped + 1; next < legs.size(); ++next) {
    if (auto after = repeat(legs[next], rest.back().after))
      rest.push_back({legs[next].action, std::move(*after)});
  }
  if (!is_in(target, end_, rest.back().after.values) || !can_walk(rest.back().after, end_)) return false;
  legs.resize(dropped - 1);
  std::ranges::move(rest, std::back_inserter(legs));
  return true;
}

std::vector<Waypoint> Planner::plan(Set target) {
  // Doing everything once runs into most targets, which saves working out all that leads to them.
  constexpr std::size_t blind_tries = 300;
  std::vector<Leg> legs = search(target, space_.reachable(), blind_tries);
  if (legs.empty()) legs = search(target, space_.leading_to(target), SIZE_MAX);
  if (legs.empty()) throw GaveUp();
  // Trimming is quadratic, and a long play is better than none.
  const std::size_t reserve = space_.diagram().allowance().left() * 3 / 4;
  for (std::size_t size = 0; size != legs.size();) {
    size = legs.size();
    for (std::size_t leg = size - 1; leg > 0 && space_.diagram().allowance().left() > reserve; --leg) {
      try_without(legs, leg, target);
    }
  }
  std::vector<Waypoint> way = {legs.front().after};
  const auto walk_to = [&](Region goal) {
    const Waypoint from = way.back();
    walk_from(from, goal);
    Indexes regions;
    for (; goal != from.region; goal = came_from_[goal]) regions.push_back(goal);
    for (auto region = regions.rbegin(); region != regions.rend(); ++region)
      way.push_back({*region, from.values});
  };
  for (const Leg& leg : std::span(legs).subspan(1)) {
    walk_to(leg.action->from);
    way.push_back(leg.after);
  }
  walk_to(end_);
  return way;
}

}  // namespace waydown::proof
