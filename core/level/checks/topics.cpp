#include <unordered_set>

#include "core/level/checks/checks.hpp"
#include "core/level/checks/fixes.hpp"
#include "core/level/checks/speller.hpp"
#include "core/level/vocabulary.hpp"

namespace waydown::checks {
namespace {

/// The topics at one end of the wires: those that are heard, or those that are published.
struct TopicEnds {
  void add(std::string_view topic) {
    if (!topic.empty() && all.insert(topic).second) in_order.push_back(topic);
  }

  /// A slip most likely belongs to a topic whose other end is loose too.
  void prepare_spelling(const TopicEnds& other) {
    for (const std::string_view topic : in_order) (other.all.contains(topic) ? wired : loose).add(topic);
  }
  std::string meant(std::string_view typed) {
    const std::string name = loose.meant(typed);
    return name.empty() ? wired.meant(typed) : name;
  }

  std::unordered_set<std::string_view> all;
  std::vector<std::string_view> in_order;
  Speller loose;
  Speller wired;
};

bool ever_publishes(const Object& object, std::string Object::*field) {
  if (field == &Object::publishes) return can_fire(object.type);
  return object.type == ObjectType::button && object.mode == ButtonMode::toggle;
}

void check_published(Survey& survey, std::size_t index, std::string Object::*field, TopicEnds& heard) {
  const Object& object = survey.level.objects[index];
  const std::string& topic = object.*field;
  if (topic.empty() || is_game_topic(topic)) return;
  if (!ever_publishes(object, field)) {
    const bool lever = field == &Object::publishes_up;
    const std::string message = fmt::format("{} never publishes '{}': {}", label(object), topic,
                                            lever ? "only a toggle goes up again" : "it never fires");
    survey.warning("never-published", object, message).fix =
        lever ? set_fix("Make it a toggle", index, &Object::mode, ButtonMode::toggle)
              : set_fix("Stop publishing it", index, field, {});
  } else if (!heard.all.contains(topic)) {
    std::string meant = heard.meant(topic);
    if (is_game_topic(meant)) meant.clear();
    const std::string message =
        fmt::format("{} publishes '{}', which nobody hears{}", label(object), topic, suggestion(meant));
    survey.warning("unheard-topic", object, message).fix =
        set_fix(meant.empty() ? "Stop publishing it" : "Change to " + meant, index, field, meant);
  }
}

void check_heard(Survey& survey, std::size_t index, std::size_t entry, TopicEnds& published) {
  const Object& object = survey.level.objects[index];
  const std::string& topic = object.on[entry].topic;
  if (topic.empty() || published.all.contains(topic)) return;
  const std::string meant = published.meant(topic);
  const std::string message =
      fmt::format("{} listens for '{}', which nobody publishes{}", label(object), topic, suggestion(meant));
  survey.warning("unpublished-topic", object, message).fix =
      meant.empty() ? remove_reaction_fix(index, entry)
                    : reaction_fix("Change to " + meant, index, entry,
                                   [meant](Reaction& changed) { changed.topic = meant; });
}

}  // namespace

void topics(Survey& survey) {
  constexpr std::array fields = {&Object::publishes, &Object::publishes_up};
  TopicEnds heard;
  TopicEnds published;
  published.add("game.level_started");
  published.add("game.tick");
  for (const Object& object : survey.level.objects) {
    for (const Reaction& reaction : object.on) heard.add(reaction.topic);
    for (const auto field : fields) {
      if (ever_publishes(object, field)) published.add(object.*field);
    }
  }
  heard.prepare_spelling(published);
  published.prepare_spelling(heard);
  for (std::size_t i = 0; i < survey.level.objects.size(); ++i) {
    for (std::size_t entry = 0; entry < survey.level.objects[i].on.size(); ++entry)
      check_heard(survey, i, entry, published);
    for (const auto field : fields) check_published(survey, i, field, heard);
  }
}

}  // namespace waydown::checks
