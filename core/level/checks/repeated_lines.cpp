#include <algorithm>
#include <unordered_map>

#include "core/level/checks/checks.hpp"
#include "core/level/checks/fixes.hpp"
#include "core/level/vocabulary.hpp"

namespace waydown::checks {
namespace {

bool reacts_with(const Object& object, Verb verb) {
  return std::ranges::count(object.on, verb, &Reaction::verb) > 0;
}

bool player_can_refire(const Object& object) {
  switch (object.type) {
    case ObjectType::monster: return true;
    case ObjectType::button: return object.mode != ButtonMode::once && object.place;
    case ObjectType::announcer:
    case ObjectType::trigger: return !object.once && (object.place || !object.ring.empty());
    case ObjectType::door:
      return !object.key.empty() && (reacts_with(object, Verb::close) || reacts_with(object, Verb::toggle));
    default: return false;
  }
}

/// Which topics may be published twice in one play.
class Repeats {
 public:
  explicit Repeats(const Level& level) {
    publish("game.tick", 2);
    for (const Object& object : level.objects) {
      if (!can_fire(object.type)) continue;
      std::size_t triggers = 0;
      for (const Reaction& reaction : object.on) {
        if (reaction.verb != Verb::trigger || object.once || !has_verb(object.type, Verb::trigger)) continue;
        ++triggers;
        if (!reaction.once) topics_[reaction.topic].relays.push_back(&object);
      }
      const bool twice =
          player_can_refire(object) || static_cast<int>(triggers / 2) >= std::max(object.count, 1);
      publish(object.publishes, twice ? 2 : 1);
      if (object.mode == ButtonMode::toggle) publish(object.publishes_up, 2);
    }
    while (!repeating_.empty()) {
      const std::vector<const Object*> relays = std::move(topics_[repeating_.back()].relays);
      repeating_.pop_back();
      for (const Object* relay : relays) publish(relay->publishes, 2);
    }
  }

  bool can_repeat(std::string_view topic) const {
    const auto found = topics_.find(topic);
    return found != topics_.end() && found->second.times >= 2;
  }

 private:
  struct Traffic {
    int times = 0;
    std::vector<const Object*> relays;  ///< they fire again each time that the topic comes
  };

  void publish(std::string_view topic, int times) {
    if (topic.empty()) return;
    int& total = topics_[topic].times;
    if (total >= 2) return;
    total += times;
    if (total >= 2) repeating_.push_back(topic);
  }

  std::unordered_map<std::string_view, Traffic> topics_;
  std::vector<std::string_view> repeating_;
};

}  // namespace

void repeated_lines(Survey& survey) {
  std::optional<Repeats> repeats;
  for (std::size_t i = 0; i < survey.level.objects.size(); ++i) {
    const Object& object = survey.level.objects[i];
    // What can be hidden again really does appear more than once.
    if (reacts_with(object, Verb::hide)) continue;
    for (std::size_t entry = 0; entry < object.on.size(); ++entry) {
      const Reaction& reaction = object.on[entry];
      if (reaction.verb != Verb::show || reaction.say.empty() || reaction.once) continue;
      if (!repeats) repeats.emplace(survey.level);
      if (!repeats->can_repeat(reaction.topic)) continue;
      const std::string message =
          fmt::format("{} appears once, but says its line each time that '{}' is published", label(object),
                      reaction.topic);
      survey.warning("repeated-line", object, message).fix =
          reaction_fix("Say it once", i, entry, [](Reaction& changed) { changed.once = true; });
    }
  }
}

}  // namespace waydown::checks
