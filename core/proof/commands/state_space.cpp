#include "core/proof/commands/state_space.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace waydown::proof {
namespace {

constexpr std::array<Transition, 1> stays_clear = {{{0, 0}}};
constexpr std::array<Transition, 1> stays_set = {{{1, 1}}};
constexpr std::array<Transition, 1> gets_set = {{{0, 1}}};
constexpr std::array<Transition, 1> gets_cleared = {{{1, 0}}};

/// The recursions go through every layer, on the stack.
constexpr std::size_t most_layers = 3000;

Layers layers_within_limit(const Commands& commands) {
  if (commands.regions > most_layers) throw GaveUp();
  Layers layers = choose_layers(commands);
  if (layers.sizes.size() > most_layers) throw GaveUp();
  return layers;
}

}  // namespace

StateSpace::StateSpace(Commands commands, std::uint32_t mercy, Allowance& allowance)
    : commands_(std::move(commands)),
      layers_(layers_within_limit(commands_)),
      mercy_layer_(layers_.of_variable[mercy]),
      events_(all_events()),
      diagram_(layers_.sizes, allowance),
      forward_(diagram_, events_, Saturation::Direction::forward),
      backward_(diagram_, events_, Saturation::Direction::backward),
      reachable_(forward_.closure(first_state())),
      index_(diagram_, reachable_) {
  for (const Command& command : commands_.list) {
    if (command.is_probe()) probes_.emplace(command.to - Command::first_probe, event_of(command));
  }
}

std::vector<Event> StateSpace::all_events() const {
  std::vector<Event> events;
  for (const Command& command : commands_.list) {
    if (!command.is_probe()) events.push_back(event_of(command));
  }
  return events;
}

Set StateSpace::first_state() {
  std::vector<Value> state(layers_.sizes.size());
  state[layers_.of_region[commands_.start]] = 1;
  return diagram_.single(state);
}

Event StateSpace::event_of(const Clauses& clauses) const {
  Event event;
  for (const Clause clause : clauses) {
    const std::uint32_t layer = layers_.of_variable[clause.variable];
    if (layer != 0) event.push_back({layer, commands_.relations[clause.relation]});
  }
  return event;
}

Event StateSpace::event_of(const Command& command) const {
  Event event = event_of(command.clauses);
  const bool stays = command.is_probe() || command.from == command.to;
  event.push_back({layers_.of_region[command.from], stays ? stays_set : gets_cleared});
  if (!stays) event.push_back({layers_.of_region[command.to], gets_set});
  std::ranges::sort(event, std::greater(), &LayerChange::layer);
  return event;
}

bool StateSpace::can_reach(std::uint32_t question) const {
  const auto [first, end] = probes_.equal_range(question);
  return std::any_of(first, end, [this](const auto& probe) { return index_.enables(probe.second); });
}

Set StateSpace::goal_states(std::uint32_t question, Set within) {
  Set states = empty_set;
  for (auto [probe, end] = probes_.equal_range(question); probe != end; ++probe) {
    states = diagram_.unite(states, diagram_.image(probe->second, within));
  }
  return states;
}

Set StateSpace::hopeful_states(std::uint32_t question) {
  if (mercy_layer_ == 0) return leading_to(goal_states(question, reachable_));
  if (!unhurt_) unhurt_ = forward_.closure(diagram_.image({{mercy_layer_, gets_set}}, reachable_));
  const Set hopeful = backward_.closure(goal_states(question, *unhurt_), *unhurt_);
  return diagram_.intersect(diagram_.image({{mercy_layer_, gets_cleared}}, hopeful), reachable_);
}

Set StateSpace::where_unchanged(std::uint32_t variable, Set set) {
  const std::uint32_t layer = layers_.of_variable[variable];
  return layer == 0 ? set : diagram_.image({{layer, stays_clear}}, set);
}

}  // namespace waydown::proof
