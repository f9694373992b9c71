#pragma once

#include <random>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/level/level.hpp"
#include "core/level/validate.hpp"
#include "core/level/vocabulary.hpp"

namespace waydown::test {

/// Small valid levels, crowded and densely wired, that use every type, field and action.
/// It draws only raw numbers, so a seed gives the same level with any standard library.
class RandomLevels {
 public:
  explicit RandomLevels(unsigned seed) : random_(seed) {}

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
    std::vector<Object> objects = {{.id = "start", .type = ObjectType::start, .place = Rect{0, 0}}};
    objects.push_back(any_object(level, ObjectType::waydown, "exit"));
    for (int left = 3 + below(7); left > 0; --left) {
      const auto type = static_cast<ObjectType>(1 + below(type_names.size() - 1));
      objects.push_back(any_object(level, type, std::string(name_of(type)) + std::to_string(left)));
    }
    for (Object& object : objects) {
      const Object& teacher = objects[below(objects.size())];
      if (teacher.type == ObjectType::announcer && object.place) object.taught_by = teacher.id;
      level.objects.push_back(object);
    }
    return level;
  }

  Object any_object(const Level& level, ObjectType type, std::string id) {
    Object object{.id = std::move(id), .type = type, .hidden = one_in(6)};
    if (!may_have_no_place(type) || !one_in(4)) {
      Rect place{below(level.width), below(level.height)};
      if (may_be_wide(type) && one_in(4)) place.w = 1 + below(level.width - place.x);
      if (may_be_wide(type) && one_in(4)) place.h = 1 + below(level.height - place.y);
      object.place = place;
    }
    if (can_fire(type) && !one_in(3)) object.publishes = topic();
    for (int left = below(3) + (object.hidden ? 1 : 0); left > 0; --left)
      object.on.push_back(any_reaction(type));
    give_own_fields(object);
    return object;
  }

  Reaction any_reaction(ObjectType type) {
    Reaction reaction{.topic = topic(), .once = one_in(4), .say = one_in(4) ? "heard" : ""};
    if (one_in(10)) reaction.topic = one_in(2) ? "game.tick" : "game.level_started";
    do {
      reaction.verb = static_cast<Verb>(below(verb_names.size()));
    } while (!has_verb(type, reaction.verb));
    if (has_verb(type, Verb::trigger) && one_in(3)) reaction.verb = Verb::trigger;
    return reaction;
  }

  void give_own_fields(Object& object) {
    switch (object.type) {
      case ObjectType::announcer:
        object.messages = {object.id};
        object.history = !one_in(4);
        [[fallthrough]];
      case ObjectType::trigger: object.once = !one_in(3); break;
      case ObjectType::button:
        object.mode = static_cast<ButtonMode>(below(3));
        if (object.mode == ButtonMode::toggle) object.publishes_up = topic();
        break;
      case ObjectType::key:
        object.color = color();
        object.kept = one_in(2);
        break;
      case ObjectType::door:
        object.open = one_in(3);
        if (!one_in(3)) object.key = color();
        break;
      case ObjectType::chest:
        if (one_in(2)) object.key = color();
        if (one_in(2)) object.gives = color();
        break;
      case ObjectType::counter:
        object.count = 1 + below(3);
        object.once = one_in(2);
        break;
      case ObjectType::monster:
        object.strategy = static_cast<Strategy>(below(3));
        object.route = letters("UDLRW", below(4));
        object.sight = below(5);
        break;
      case ObjectType::waydown:
        if (one_in(3)) object.key = color();
        break;
      default: break;
    }
  }

  std::mt19937 random_;
  int topics_ = 0;  ///< few make long chains of events, and many leave parts that a proof can drop
};

/// An event loop takes a million deliveries, which would be most of a test's time.
inline Level without_loops(Level level) {
  for (std::size_t i = 0; i < level.objects.size(); ++i) {
    Object& object = level.objects.edit(i);
    for (Reaction& reaction : object.on) {
      if (reaction.verb == Verb::trigger && reaction.topic >= object.publishes) reaction.once = true;
      if (object.mode == ButtonMode::toggle) reaction.once = true;
    }
  }
  return level;
}

}  // namespace waydown::test
