#include "core/proof/search/firings.hpp"

#include "core/proof/model/bounds.hpp"

namespace waydown::proof {

Firings::Firings(const Wiring& wiring, const TileSet& reached)
    : wiring_(wiring),
      fires_(wiring.cast.actors.size()),
      silent_(fires_.size()),
      untouched_(fires_.size()),
      published_(wiring.cast.topics.size()),
      fresh_topics_{play::level_started_topic} {
  for (const Actor& actor : wiring.cast.actors) {
    if (!actor.placed() || actor.moves) continue;
    const bool is_bumped = actor.conduct->bumped != nullptr;
    untouched_[actor.index] =
        is_bumped ? !reached.adjoins(actor.first_area()) : !reached.has_any(actor.first_area());
  }
}

void Firings::learn(const Machine& machine, bool exhaustive) {
  for (const Actor& actor : wiring_.cast.actors) {
    if (!machine.slice().shows_firing(actor)) continue;
    if (machine.has_fired(actor)) {
      note_firing(actor);
    } else if (exhaustive) {
      silent_[actor.index] = true;
    }
  }
  follow_topics();
  if (exhaustive) add_starved(wiring_.cast, untouched_, silent_);
}

void Firings::note_firing(const Actor& actor) {
  fires_[actor.index] = true;
  if (published_[actor.publishes]) return;
  published_[actor.publishes] = true;
  fresh_topics_.push_back(actor.publishes);
}

/// An object that is never hidden fires at its first trigger, unless it has a count to reach.
void Firings::follow_topics() {
  while (!fresh_topics_.empty()) {
    const TopicId topic = fresh_topics_.back();
    fresh_topics_.pop_back();
    for (const std::uint32_t index : wiring_.hearers[topic]) {
      const Wire& wire = wiring_.cast.wires[index];
      const Actor& hearer = wiring_.cast.actors[wire.actor];
      const bool never_hidden = !hearer.object->hidden && hearer.hidden.bits() == 0;
      if (wire.verb == Verb::trigger && never_hidden && hearer.count.bits() == 0) note_firing(hearer);
    }
  }
}

}  // namespace waydown::proof
