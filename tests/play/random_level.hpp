#pragma once

#include <random>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/level/level.hpp"
#include "core/level/types/type.hpp"
#include "core/level/validate.hpp"

namespace waydown::test {

/// Small valid levels, crowded and densely wired, that use every type, field and action.
/// It draws only raw numbers, so a seed gives the same level with any standard library.
class RandomLevels {
 public:
  /// `version` is the format whose types and fields it uses.
  explicit RandomLevels(unsigned seed, int version = 1) : random_(seed), version_(version) {}

  int below(std::size_t bound) { return static_cast<int>(random_() % bound); }

  std::string letters(std::string_view from, int count) {
    std::string text;
    while (count-- > 0) text += from[below(from.size())];
    return text;
  }

  Level level() {
    for (;;) {
      Level candidate = any_level();
      if (validation_errors(candidate).empty()) return candidate;
    }
  }

 private:
  bool one_in(int odds) { return below(odds) == 0; }
  std::string topic() { return letters(std::string_view("abcdefgh").substr(0, topics_), 1); }
  std::string color() { return one_in(3) ? "blue" : "red"; }

  Level any_level() {
    topics_ = 2 + below(7);
    Level level{.width = 3 + below(4), .height = 1 + below(3)};
    for (int y = 0; y < level.height; ++y) level.tiles.push_back(letters(y == 0 ? "." : "..#", level.width));
    if (version_ > 1) level.health = 1 + below(3);
    std::vector<TypeRef> types;
    for (const TypeRef& type : builtin_types()) {
      if (!type->starts && type->since <= version_) types.push_back(type);
    }
    std::vector<Object> objects = {{.id = "start", .type = "start", .place = Rect{0, 0}}};
    objects.push_back(any_object(level, "waydown", "exit"));
    for (int left = 3 + below(7); left > 0; --left) {
      const TypeRef& type = types[below(types.size())];
      objects.push_back(any_object(level, type, type->name + std::to_string(left)));
    }
    for (Object& object : objects) {
      const Object& teacher = objects[below(objects.size())];
      if (!teacher.type->lesson.empty() && object.place) object.taught_by = teacher.id;
      if (object.type->field("to") != nullptr) object.set("to", objects[below(objects.size())].id);
      level.objects.push_back(object);
    }
    return level;
  }

  Object any_object(const Level& level, const TypeRef& type, std::string id) {
    Object object{.id = std::move(id), .type = type, .hidden = one_in(6)};
    if (!type->may_have_no_place || !one_in(4)) {
      Rect place{below(level.width), below(level.height)};
      if (type->may_be_wide && one_in(4)) place.w = 1 + below(level.width - place.x);
      if (type->may_be_wide && one_in(4)) place.h = 1 + below(level.height - place.y);
      object.place = place;
    }
    if (type->can_fire && !one_in(3)) object.publishes = topic();
    for (int left = below(3) + (object.hidden ? 1 : 0); left > 0; --left)
      object.on.push_back(any_reaction(*type));
    for (const FieldDefinition& field : type->fields) {
      if (field.since <= version_ && field.name != "teaches")
        object.set(field.name, any_value(object, field));
    }
    return object;
  }

  Reaction any_reaction(const Type& type) {
    Reaction reaction{.topic = topic(), .once = one_in(4), .say = one_in(4) ? "heard" : ""};
    if (one_in(10)) reaction.topic = one_in(2) ? "game.tick" : "game.level_started";
    const auto action = static_cast<std::size_t>(below(type.actions.size() + 1));
    if (action < type.actions.size()) reaction.action = type.actions[action].name;
    if (type.action_index("trigger") >= 0 && one_in(3)) reaction.action = "trigger";
    return reaction;
  }

  FieldValue any_value(const Object& object, const FieldDefinition& field) {
    switch (field.kind) {
      case FieldKind::flag:
        return one_in(3) ? 1 - std::get<int>(field.fallback) : std::get<int>(field.fallback);
      case FieldKind::number: return field.least + below(std::get<int>(field.fallback) > 3 ? 5 : 3);
      case FieldKind::lines: return std::vector<std::string>{object.id};
      case FieldKind::choice: return field.choices[below(field.choices.size())];
      case FieldKind::direction: return letters("UDLRR", 1);
      case FieldKind::route: return letters("UDLRW", below(4));
      case FieldKind::item: return field.not_empty || one_in(2) ? color() : "";
      case FieldKind::topic: return holds_at_first(field.shown_if, object) ? topic() : "";
      default: return field.fallback;
    }
  }

  std::mt19937 random_;
  int version_;
  int topics_ = 0;  ///< few make long chains of events, and many leave parts that a proof can drop
};

/// An event loop takes a million deliveries, which would be most of a test's time.
inline Level without_loops(Level level) {
  for (std::size_t i = 0; i < level.objects.size(); ++i) {
    Object& object = level.objects.edit(i);
    for (Reaction& reaction : object.on) {
      if (reaction.action == "trigger" && reaction.topic >= object.publishes) reaction.once = true;
      if (!object.text("publishes_up").empty() || object.type->heavy) reaction.once = true;
    }
  }
  return level;
}

}  // namespace waydown::test
