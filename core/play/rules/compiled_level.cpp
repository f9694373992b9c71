#include "core/play/rules/compiled_level.hpp"

#include <algorithm>
#include <optional>
#include <unordered_set>

#include "core/bus/index_set.hpp"
#include "core/level/layout.hpp"
#include "core/level/prefetch.hpp"

namespace waydown::play {
namespace {

using detail::IndexSet;

/// Numbers names in the order it first sees them. The empty name is 0.
class Numbering {
 public:
  explicit Numbering(std::vector<std::string_view>& names) : names_(names) { names_.emplace_back(); }
  std::uint32_t operator()(std::string_view name) {
    if (name.empty()) return 0;
    std::uint32_t& number = numbers_.entry(detail::hash_of_text(name),
                                           [&](std::uint32_t other) { return names_[other] == name; });
    if (number == IndexSet::none) {
      number = static_cast<std::uint32_t>(names_.size());
      names_.push_back(name);
    }
    return number;
  }

 private:
  std::vector<std::string_view>& names_;
  IndexSet numbers_;
};

class LevelCompiler {
 public:
  explicit LevelCompiler(CompiledLevel& made) : made_(made), topic_id_(made.topics), item_id_(made.items) {
    topic_id_("game.level_started");
    topic_id_("game.tick");
  }

  void add(const Object& object, const Variant& variant) {
    Instance instance{.object = &object,
                      .variant = &variant,
                      .index = static_cast<std::uint32_t>(made_.instances.size()),
                      .first_variable = static_cast<VariableId>(made_.variables.size()),
                      .first_operand = static_cast<std::uint32_t>(made_.operands.size()),
                      .first_wire = static_cast<std::uint32_t>(made_.wires.size()),
                      .publishes = object.type->can_fire ? topic_id_(object.publishes) : no_topic};
    if (const auto area = area_of(object, rooms_)) instance.home = *area;
    for (const VariableSlot& slot : variant.variables) {
      if (slot.changes()) made_.variables.push_back({slot.first, slot.most});
    }
    for (const FieldDefinition& field : object.type->fields)
      made_.operands.push_back(operand_of(object, field));
    for (const Reaction& reaction : object.on) add_wire(instance, reaction);
    if (object.type->starts) made_.start = instance.home.corner();
    if (variant.is_sensor()) made_.sensors.push_back(instance.index);
    if (variant.on(Hook::left)) made_.has_leavers = true;
    made_.effects.ops |= variant.effects.ops;
    made_.instances.push_back(instance);
  }

 private:
  std::uint32_t operand_of(const Object& object, const FieldDefinition& field) {
    const auto* text = std::get_if<std::string>(&object.value(field));
    if (field.kind == FieldKind::topic) return topic_id_(*text);
    if (field.kind == FieldKind::item) return item_id_(*text);
    if (field.kind != FieldKind::object || text->empty()) return 0;
    if (!ids_) ids_ = IdIndex::of(made_.level.objects);
    return ids_->find(*text);
  }

  void add_wire(Instance& instance, const Reaction& reaction) {
    const TopicId topic = topic_id_(reaction.topic);
    // The game's other topics are its plumbing, which a level must not come to depend on.
    if (topic == no_topic || (topic > tick_topic && is_game_topic(reaction.topic))) return;
    made_.wires.push_back({.reaction = &reaction,
                           .instance = instance.index,
                           .topic = topic,
                           .action = instance.object->type->action_index(reaction.action),
                           .needs_showing = reaction.action == "trigger"});
    ++instance.wire_count;
    if (!reaction.once) return;
    made_.wires.back().spent = static_cast<VariableId>(made_.variables.size());
    made_.variables.emplace_back();
  }

  CompiledLevel& made_;
  Numbering topic_id_;
  Numbering item_id_;
  RoomIndex rooms_{made_.level};
  std::optional<IdIndex> ids_;
};

bool anything_swallows(const Level& level) {
  std::unordered_set<const Type*> seen;
  return std::ranges::any_of(level.objects, [&](const Object& object) {
    return seen.insert(&*object.type).second && object.type->uses(Op::swallow);
  });
}

}  // namespace

CompiledLevel::CompiledLevel(const Level& source) : level(source) {
  LevelCompiler compiler(*this);
  std::optional<bool> swallows;
  instances.reserve(level.objects.size());
  int givers = 0;
  for (const Object& object : level.objects) {
    prefetch_after(level.objects, instances.size());
    if (object.type->heavy && !swallows.has_value()) swallows = anything_swallows(level);
    const Variant& variant = variants_.of(object, object.type->heavy && *swallows);
    compiler.add(object, variant);
    if (variant.effects.uses(Op::give) || variant.effects.uses(Op::give_treasure)) ++givers;
  }
  most_carried = std::max(most_carried, givers);
}

}  // namespace waydown::play
