#include "core/proof/model/wiring.hpp"

#include <map>
#include <string_view>
#include <utility>

#include "core/proof/model/bounds.hpp"

namespace waydown::proof {
namespace {

std::vector<Wiring::Lesson> lessons_of(const Cast& cast) {
  std::map<std::string_view, Indexes> pupils;
  for (const Actor& actor : cast.actors) {
    if (actor.placed() && !actor.object->taught_by.empty())
      pupils[actor.object->taught_by].push_back(actor.index);
  }
  std::vector<Wiring::Lesson> lessons;
  for (const Actor& actor : cast.actors) {
    const auto found = pupils.find(actor.object->id);
    if (found != pupils.end()) lessons.push_back({actor.index, std::move(found->second)});
  }
  return lessons;
}

}  // namespace

Wiring::Wiring(const Level& level)
    : cast(level),
      publishers(cast.topics.size()),
      hearers(cast.topics.size()),
      colors(cast.colors.size()),
      lessons(lessons_of(cast)),
      verbs(cast.actors.size()) {
  for (const Actor& actor : cast.actors) {
    publishers[actor.publishes].push_back(actor.index);
    publishers[actor.publishes_up].push_back(actor.index);
    colors[actor.gives].sources.push_back(actor.index);
    if (actor.object->type == ObjectType::chest || !actor.object->kept) ++colors[actor.gives].loose;
    if (actor.object->type != ObjectType::waydown) colors[actor.needs].spenders.push_back(actor.index);
    anything_moves = anything_moves || actor.moves;
  }
  publishers[play::no_topic].clear();
  colors[play::no_color] = {};
  for (std::uint32_t index = 0; index < cast.wires.size(); ++index) {
    const Wire& wire = cast.wires[index];
    hearers[wire.topic].push_back(index);
    verbs[wire.actor] |= 1U << static_cast<int>(wire.verb);
  }
  may_loop = could_loop(cast);
}

}  // namespace waydown::proof
