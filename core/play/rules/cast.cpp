#include "core/play/rules/cast.hpp"

#include <unordered_map>

#include "core/level/layout.hpp"
#include "core/level/vocabulary.hpp"
#include "core/play/rules/conduct.hpp"

namespace waydown::play {
namespace {

/// Numbers names in the order it first sees them. The empty name is 0.
class Numbering {
 public:
  explicit Numbering(std::vector<std::string_view>& names) : names_(names) { (*this)(""); }
  std::uint32_t operator()(std::string_view name) {
    const auto [found, is_new] = numbers_.emplace(name, names_.size());
    if (is_new) names_.push_back(name);
    return found->second;
  }

 private:
  std::vector<std::string_view>& names_;
  std::unordered_map<std::string_view, std::uint32_t> numbers_;
};

void give_place(Actor& actor, Rect area) {
  actor.x = Variable::constant(area.x);
  actor.y = Variable::constant(area.y);
  actor.width = area.w;
  actor.height = area.h;
}

}  // namespace

Cast::Cast(const Level& level) : history_length(Variable::up_to(level.objects.size())) {
  Numbering topic_id(topics);
  Numbering color_id(colors);
  topic_id("game.level_started");
  topic_id("game.tick");
  const RoomIndex rooms(level);
  actors.reserve(level.objects.size());
  for (const Object& object : level.objects) {
    Actor actor{.object = &object,
                .conduct = &conduct_of(object.type),
                .index = static_cast<std::uint32_t>(actors.size()),
                .first_wire = static_cast<std::uint32_t>(wires.size()),
                .publishes = can_fire(object.type) ? topic_id(object.publishes) : no_topic,
                .needs = color_id(object.key),
                .gives = color_id(object.type == ObjectType::key ? object.color : object.gives),
                .hidden = Variable::constant(object.hidden ? 1 : 0)};
    if (object.mode == ButtonMode::toggle) actor.publishes_up = topic_id(object.publishes_up);
    if (const auto area = area_of(object, rooms)) give_place(actor, *area);
    if (object.type == ObjectType::start) start = actor.first_area().corner();

    for (const Reaction& reaction : object.on) {
      const TopicId topic = topic_id(reaction.topic);
      // The game's other topics are its plumbing, which a level must not come to depend on.
      if (topic == no_topic || (topic > tick_topic && is_game_topic(reaction.topic))) continue;
      wires.push_back({.reaction = &reaction,
                       .actor = actor.index,
                       .topic = topic,
                       .verb = reaction.verb,
                       .spent = reaction.once ? Variable::flag() : Variable()});
      ++actor.wire_count;
      if (reaction.verb == (object.hidden ? Verb::show : Verb::hide)) {
        actor.hidden = Variable::flag(object.hidden);
      }
    }
    if (actor.conduct->declare != nullptr) actor.conduct->declare(actor, level);
    actors.push_back(actor);
  }
}

void Cast::pack(Packer& packer) {
  for (Actor& a : actors) {
    for (Variable* variable : {&a.x, &a.y, &a.hidden, &a.gone, &a.spent, &a.on, &a.count, &a.remembered}) {
      packer.place(*variable);
    }
  }
  for (Wire& wire : wires) packer.place(wire.spent);
  packer.place(history_length);
}

}  // namespace waydown::play
