#include "core/proof/model/bounds.hpp"

#include <algorithm>
#include <cstdint>

#include "core/play/rules/turn.hpp"

namespace waydown::proof {
namespace {

using Count = std::uint64_t;
constexpr Count unbounded = Count{1} << 40;

/// Starts from "anything may fire without end" and tightens each bound from the others. Every round is sound,
/// so it may stop at any time.
class FiringBounds {
 public:
  enum class Span { turn, play };

  FiringBounds(const Cast& cast, Span span)
      : cast_(cast), span_(span), firings_(cast.actors.size()), events_(cast.topics.size()) {
    events_[play::level_started_topic] = 1;
    events_[play::tick_topic] = span == Span::turn ? 1 : unbounded;
    for (const Actor& actor : cast.actors) {
      set(actor, actor.spent.bits() + actor.gone.bits() > 0 ? 1 : unbounded);
    }
  }

  Count firings(const Actor& actor) const { return firings_[actor.index]; }
  Count deliveries(const Wire& wire) const {
    return std::min(events_[wire.topic], wire.reaction->once ? 1 : unbounded);
  }

  void set(const Actor& actor, Count bound) {
    for (const TopicId topic : {actor.publishes, actor.publishes_up}) {
      if (topic != play::no_topic) events_[topic] += bound - firings(actor);
    }
    firings_[actor.index] = bound;
  }

  void tighten(const std::vector<bool>& untouched) {
    constexpr int most_rounds = 64;
    bool changed = true;
    for (int round = 0; changed && round < most_rounds; ++round) {
      changed = false;
      for (const Actor& actor : cast_.actors) {
        const Count bound = bound_from_causes(actor, actor.placed() && !untouched[actor.index]);
        if (bound >= firings(actor)) continue;
        set(actor, bound);
        changed = true;
      }
    }
  }

 private:
  Count deliveries(const Actor& actor, Verb verb) const {
    Count total = 0;
    for (const Wire& wire : cast_.wires_of(actor)) {
      if (wire.verb == verb) total = std::min(unbounded, total + deliveries(wire));
    }
    return total;
  }

  Count bound_from_causes(const Actor& actor, bool touched) const {
    // Within one turn it may be visible from an earlier one.
    if (span_ == Span::play && actor.object->hidden && deliveries(actor, Verb::show) == 0) return 0;
    const Count triggers = deliveries(actor, Verb::trigger);
    if (triggers == unbounded) return unbounded;
    if (actor.object->type == ObjectType::counter) {
      const Count count = actor.object->count;
      return (triggers + (span_ == Span::turn ? count - 1 : 0)) / count;
    }
    if (!touched) return triggers;
    return span_ == Span::turn ? triggers + 1 : unbounded;
  }

  const Cast& cast_;
  Span span_;
  std::vector<Count> firings_;  ///< by actor
  std::vector<Count> events_;   ///< by topic: the sum over its publishers
};

}  // namespace

bool could_loop(const Cast& cast) {
  FiringBounds bounds(cast, FiringBounds::Span::turn);
  bounds.tighten(std::vector<bool>(cast.actors.size()));
  Count total = 0;
  for (const Wire& wire : cast.wires) total = std::min(unbounded, total + bounds.deliveries(wire));
  return total > play::max_deliveries;
}

void add_starved(const Cast& cast, const std::vector<bool>& untouched, std::vector<bool>& silent) {
  FiringBounds bounds(cast, FiringBounds::Span::play);
  for (const Actor& actor : cast.actors) {
    if (silent[actor.index]) bounds.set(actor, 0);
  }
  bounds.tighten(untouched);
  for (const Actor& actor : cast.actors) silent[actor.index] = bounds.firings(actor) == 0;
}

}  // namespace waydown::proof
