#include "core/proof/model/slice.hpp"

#include <utility>

namespace waydown::proof {
namespace {

/// Begins with every variable forgotten, and follows each need back to all that it depends on.
class Slicer {
 public:
  explicit Slicer(const Wiring& wiring)
      : wiring_(wiring),
        whole_(wiring.cast),
        slice_{.cast = whole_,
               .needs = std::vector<Need>(whole_.actors.size()),
               .connected = std::vector<bool>(whole_.wires.size()),
               .pockets = std::vector<Slice::Pocket>(whole_.colors.size())},
        topic_needs_(whole_.topics.size()),
        colors_needed_(whole_.colors.size()) {
    for (Actor& a : slice_.cast.actors) {
      for (Variable* variable : {&a.hidden, &a.gone, &a.spent, &a.on, &a.count, &a.remembered})
        variable->forget();
    }
    for (Wire& wire : slice_.cast.wires) wire.spent.forget();
    slice_.cast.history_length.forget();
  }

  void need(std::uint32_t actor, Need how) {
    if (slice_.needs[actor] >= how) return;
    slice_.needs[actor] = how;
    waiting_.push_back(actor);
  }

  /// All that refuses the player or wins the level.
  void need_obstacles() {
    for (const Actor& actor : whole_.actors) {
      const ObjectType type = actor.object->type;
      if (type == ObjectType::chest) need(actor.index, Need::visibility);
      if (type == ObjectType::door || type == ObjectType::monster || type == ObjectType::waydown) {
        need(actor.index, Need::first_firing);
      }
    }
  }

  void need_lessons() {
    slice_.watches_lessons = true;
    for (const Wiring::Lesson& lesson : wiring_.lessons) {
      need(lesson.teacher, Need::first_firing);
      for (const std::uint32_t pupil : lesson.pupils) need(pupil, Need::visibility);
    }
  }

  void need_every_delivery() {
    for (const Wire& wire : whole_.wires) {
      need(wire.actor, Need::everything);
      connect(wire, Need::everything);
      need_topic(wire.topic, Need::everything);
    }
  }

  Slice finish() {
    // An object that only the player's step can change shows its first firing at no cost in state.
    for (const Actor& actor : whole_.actors) {
      const bool by_step_alone = actor.hidden.bits() == 0 && !wiring_.has_wire(actor, Verb::trigger);
      if (must_fire(actor.object->type) && by_step_alone && actor.needs == play::no_color &&
          actor.object->type != ObjectType::counter) {
        need(actor.index, Need::first_firing);
      }
    }
    while (!waiting_.empty()) {
      const std::uint32_t actor = waiting_.back();
      waiting_.pop_back();
      follow(whole_.actors[actor], slice_.needs[actor]);
    }
    return std::move(slice_);
  }

 private:
  void keep(const Actor& actor, Variable Actor::*variable) {
    slice_.cast.actors[actor.index].*variable = actor.*variable;
  }

  void follow(const Actor& actor, Need how) {
    follow_visibility(actor);
    if (how == Need::visibility) return;
    const bool everything = how == Need::everything;
    const bool tallies = actor.object->type == ObjectType::counter && actor.count.bits() > 0;
    keep(actor, &Actor::count);
    if (everything || tallies) keep(actor, &Actor::spent);
    if (everything) {
      keep(actor, &Actor::gone);
      keep(actor, &Actor::on);
    }
    need_color(actor.needs);
    if (actor.object->type == ObjectType::door && (everything || opening_matters(actor)))
      follow_opening(actor);
    const bool first_trigger_fires = !everything && !tallies && actor.hidden.bits() == 0;
    connect_all(actor, Verb::trigger, first_trigger_fires);
    if (tallies) {
      connect_all(actor, Verb::decrement, false);
      connect_all(actor, Verb::reset, false);
    }
  }

  void follow_visibility(const Actor& actor) {
    if (actor.hidden.bits() == 0) return;
    keep(actor, &Actor::hidden);
    const bool one_way = !wiring_.has_wire(actor, Verb::show) || !wiring_.has_wire(actor, Verb::hide);
    connect_all(actor, Verb::show, one_way);
    connect_all(actor, Verb::hide, one_way);
  }

  bool opens_by_wire(const Actor& door) const {
    return wiring_.has_wire(door, Verb::open) || wiring_.has_wire(door, Verb::toggle);
  }

  /// A door that only kept keys open lets the player through for good, open or not. Only a monster can tell.
  bool opening_matters(const Actor& door) const {
    if (door.object->open || opens_by_wire(door)) return true;
    return door.needs != play::no_color && (wiring_.colors[door.needs].loose > 0 || wiring_.anything_moves);
  }

  void follow_opening(const Actor& door) {
    keep(door, &Actor::on);
    const bool never_closes = !wiring_.has_wire(door, Verb::close) && !wiring_.has_wire(door, Verb::toggle);
    connect_all(door, Verb::open, never_closes);
    connect_all(door, Verb::close, !opens_by_wire(door) && door.needs == play::no_color);
    connect_all(door, Verb::toggle, false);
  }

  /// `first_is_enough` when no delivery after the first can change what is needed of the actor.
  void connect_all(const Actor& actor, Verb verb, bool first_is_enough) {
    for (const Wire& wire : whole_.wires_of(actor)) {
      if (wire.verb == verb) connect(wire, first_is_enough ? Need::first_firing : Need::everything);
    }
  }

  void connect(const Wire& wire, Need how) {
    const std::size_t index = &wire - whole_.wires.data();
    slice_.connected[index] = true;
    // A trigger's `once` may be all that ends a chain of events.
    if (how == Need::everything || wire.verb == Verb::trigger) slice_.cast.wires[index].spent = wire.spent;
    need_topic(wire.topic, wire.reaction->once ? Need::first_firing : how);
  }

  void need_topic(TopicId topic, Need how) {
    if (topic_needs_[topic] >= how) return;
    topic_needs_[topic] = how;
    for (const std::uint32_t index : wiring_.publishers[topic]) {
      const Actor& publisher = whole_.actors[index];
      need(index, publisher.publishes_up == topic ? Need::everything : how);
      // As above: in the middle of a chain, the flag stays.
      if (wiring_.has_wire(publisher, Verb::trigger)) keep(publisher, &Actor::spent);
    }
  }

  void need_color(ColorId id) {
    if (id == play::no_color || colors_needed_[id]) return;
    colors_needed_[id] = true;
    const Wiring::Color& color = wiring_.colors[id];
    const bool any_kept = color.sources.size() > static_cast<std::size_t>(color.loose);
    slice_.pockets[id] = {.loose = Variable::up_to(color.loose), .kept = Variable::up_to(any_kept ? 1 : 0)};
    for (const std::uint32_t source : color.sources) {
      const Object& object = *whole_.actors[source].object;
      need(source, object.type == ObjectType::key && object.kept ? Need::first_firing : Need::everything);
    }
    if (color.loose == 0) return;
    for (const std::uint32_t spender : color.spenders) need(spender, Need::everything);
  }

  const Wiring& wiring_;
  const Cast& whole_;
  Slice slice_;
  std::vector<Need> topic_needs_;
  std::vector<bool> colors_needed_;
  Indexes waiting_;
};

}  // namespace

Slice whole_level(const Wiring& wiring) {
  Slicer slicer(wiring);
  for (const Actor& actor : wiring.cast.actors) slicer.need(actor.index, Need::everything);
  slicer.need_lessons();
  slicer.need_every_delivery();
  return slicer.finish();
}

Slice slice_for_play(const Wiring& wiring) {
  Slicer slicer(wiring);
  slicer.need_obstacles();
  slicer.need_lessons();
  if (wiring.may_loop) slicer.need_every_delivery();
  return slicer.finish();
}

Slice slice_for_firing(const Wiring& wiring, const Actor& actor) {
  Slicer slicer(wiring);
  slicer.need_obstacles();
  slicer.need(actor.index, Need::first_firing);
  if (wiring.may_loop) slicer.need_every_delivery();
  return slicer.finish();
}

}  // namespace waydown::proof
