#include "core/proof/explain/floor_plan.hpp"

#include <bit>

#include "core/proof/commands/commands.hpp"

namespace waydown::proof {
namespace {

bool is_always_there(const Instance& instance) {
  return !instance.object->hidden && instance.variable(hidden_variable) == no_variable &&
         instance.variable(gone_variable) == no_variable;
}

/// Evaluates a refusal, and notes whether it asked for more than the step.
struct StepOnly {
  Direction step;
  bool asked_more = false;

  int read(const Term& term) {
    asked_more = asked_more || term.op != Op::step;
    return static_cast<int>(step);
  }
};

struct Stride {
  Spot to = no_spot;
  bool is_free = true;
  Indexes gates;
  Indexes senders;
};

/// False if something there always refuses.
bool enter(const Model& model, Tile from, Direction way, Stride& stride) {
  for (const std::uint32_t index : model.board.fixed_at(stride.to)) {
    const Instance& instance = model.instances()[index];
    if (!is_gate(instance) || instance.home.contains(from)) continue;
    StepOnly host{way};
    const Program& refuses = instance.on(Hook::refuses);
    const bool refused = refuses && evaluate(refuses.body, host) != 0;
    const bool may_change = host.asked_more || !is_always_there(instance);
    // A door that nothing can open has a constant refusal, but is a door to the designer.
    const bool is_a_lock = refuses.body.is_number() &&
                           !instance.object->type->rules(Hook::refuses).body.is_number() &&
                           !instance.object->type->rules(Hook::refuses).body.uses(Op::step);
    if (refused && !may_change && !is_a_lock) return false;
    stride.is_free = stride.is_free && !may_change && !refused;
    stride.gates.push_back(index);
  }
  return true;
}

std::vector<Stride> strides_from(const Model& model, Spot from) {
  const Board& board = model.board;
  std::vector<Stride> strides;
  for (std::size_t step = 0; step < wait_move; ++step) {
    Stride stride{board.next(from, step)};
    if (stride.to == no_spot || !enter(model, board.tile_of(from), move_directions[step], stride)) continue;
    bool may_stay = true;
    for (const std::uint32_t index : board.fixed_at(stride.to)) {
      const Instance& sender = model.instances()[index];
      const std::uint64_t fields = sender.on(Hook::stepped).effects.destinations;
      if (fields == 0 || !may_stay) continue;
      const Instance& target = model.instances()[model.compiled.operand(sender, std::countr_zero(fields))];
      Stride sent = stride;
      sent.to = board.spot_at(target.home.corner());
      if (sent.to == no_spot || !enter(model, board.tile_of(stride.to), Direction::none, sent)) continue;
      may_stay = !is_always_there(sender);
      sent.is_free = sent.is_free && !may_stay;
      (may_stay ? sent.gates : sent.senders).push_back(index);
      strides.push_back(std::move(sent));
    }
    if (may_stay) strides.push_back(std::move(stride));
  }
  return strides;
}

}  // namespace

bool is_gate(const Instance& instance) {
  if (!instance.placed() || instance.moves()) return false;
  if (instance.object->hidden && instance.variable(hidden_variable) == no_variable) return false;
  return instance.on(Hook::refuses) || (instance.object->hidden && instance.variant->effects.uses(Op::win));
}

FloorPlan::FloorPlan(const Model& model) : is_gated(model.board.size()) {
  Indexes first = {0};
  Indexes targets;
  for (Spot spot = 0; spot < model.board.size(); ++spot) {
    for (const Stride& stride : strides_from(model, spot)) {
      if (stride.is_free) targets.push_back(stride.to);
    }
    first.push_back(static_cast<std::uint32_t>(targets.size()));
    for (const std::uint32_t index : model.board.fixed_at(spot)) {
      if (is_gate(model.instances()[index])) is_gated[spot] = true;
    }
  }
  part_of = strong_components(first, targets);
  ways_from.resize(std::ranges::max(part_of) + 1);
  for (Spot spot = 0; spot < model.board.size(); ++spot) {
    for (Stride& stride : strides_from(model, spot)) {
      if (part_of[stride.to] == part_of[spot]) continue;
      ways_from[part_of[spot]].push_back(
          {part_of[stride.to], std::move(stride.gates), std::move(stride.senders)});
    }
  }
  for (std::vector<Way>& ways : ways_from) sort_unique(ways);
}

}  // namespace waydown::proof
