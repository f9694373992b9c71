#include <algorithm>
#include <cstdint>

#include "core/play/rules/turn.hpp"
#include "core/proof/model/model.hpp"

namespace waydown::proof {
namespace {

/// Upper bounds on what one turn can do. It starts from "anything may run without end" and tightens each
/// bound from the others. Every round is sound, so it may stop at any time.
class TurnBounds {
 public:
  using Count = std::uint64_t;
  static constexpr Count unbounded = Count{1} << 32;

  explicit TurnBounds(const Model& model)
      : model_(model), events_(model.compiled.topics.size()), shifts_(model.instances().size()) {
    events_[play::level_started_topic] = events_[play::tick_topic] = 1;
    for (const std::uint32_t sensor : model.compiled.sensors) shifts_[sensor] = unbounded;
    for (const Instance& instance : model.instances()) {
      if (instance.variant->heavy && model.compiled.effects.uses(Op::swallow)) ++load_changes_;
      for (const Statement& statement : model.facts_of(instance).statements) {
        set(runs_.emplace_back(), statement.runs_once ? 1 : unbounded, instance, statement);
      }
    }
  }

  bool tighten() {
    bool changed = false;
    Count* runs = runs_.data();
    for (const Instance& instance : model_.instances()) {
      Count own_changes = 0;
      for (const Statement& statement : model_.facts_of(instance).statements) {
        const Count bound = std::min(*runs, runs_of(instance, statement));
        changed = changed || bound < *runs;
        set(*runs++, bound, instance, statement);
        own_changes += changes(bound, instance, statement);
      }
      const Effects& weighing = instance.on(Hook::pressed_when).effects;
      if (!instance.variant->is_sensor() || (weighing.reads >> down_variable & 1U) != 0) continue;
      const Count shifts = arrivals + own_changes + (weighing.uses(Op::crate_here) ? load_changes_ : 0);
      changed = changed || shifts < shifts_[instance.index];
      shifts_[instance.index] = std::min(shifts_[instance.index], shifts);
    }
    return changed;
  }

  bool pass_the_limit() const {
    Count total = 0;
    for (const Wire& wire : model_.compiled.wires) total += deliveries(wire);
    for (const Count shifts : shifts_) total += shifts;
    return total >= play::max_deliveries - arrivals;
  }

 private:
  /// A step and where it sends the player, or the level's start and its greeting, with one to spare.
  static constexpr Count arrivals = 4;

  /// How often that many runs can change the object.
  Count changes(Count runs, const Instance& instance, const Statement& statement) const {
    const std::optional<int> slot = statement.written();
    if (!slot) return effects_of(*statement.term).moves() ? runs : 0;
    return (model_.facts_of(instance).one_way >> *slot & 1U) != 0 ? std::min<Count>(runs, 1) : runs;
  }

  void set(Count& runs, Count bound, const Instance& instance, const Statement& statement) {
    if (instance.variant->heavy)
      load_changes_ += changes(bound, instance, statement) - changes(runs, instance, statement);
    events_[model_.topic_of(instance, statement)] += bound - runs;
    runs = bound;
  }

  Count deliveries(const Wire& wire) const {
    return std::min(events_[wire.topic], wire.spent != no_variable ? 1 : unbounded);
  }

  Count runs_of(const Instance& instance, const Statement& statement) const {
    if (statement.is_in({Hook::pressed, Hook::released})) return shifts_[instance.index];
    if (statement.hook) return statement.hook == Hook::ticked ? 1 : arrivals;
    Count total = 0;
    for (const Wire& wire : model_.compiled.wires_of(instance)) {
      if (wire.action == statement.action) total += deliveries(wire);
    }
    return total;
  }

  const Model& model_;
  std::vector<Count> runs_;    ///< by statement, object after object
  std::vector<Count> events_;  ///< by topic
  std::vector<Count> shifts_;  ///< by object
  Count load_changes_ = 0;
};

}  // namespace

bool could_loop(const Model& model) {
  // An arrival sets off no step that sends, and no bump. Any other sending may go round.
  for (const Instance& instance : model.instances()) {
    for (const Statement& statement : model.facts_of(instance).statements) {
      const bool sends = statement.term->op == Op::send || statement.term->op == Op::carry;
      if (sends && !statement.is_in({Hook::stepped, Hook::bumped, Hook::ticked})) return true;
    }
  }
  constexpr int most_rounds = 64;
  TurnBounds bounds(model);
  for (int round = 0; round < most_rounds && bounds.tighten(); ++round) {
    if (!bounds.pass_the_limit()) return false;
  }
  return bounds.pass_the_limit();
}

}  // namespace waydown::proof
