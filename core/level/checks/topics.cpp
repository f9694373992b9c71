#include <unordered_set>

#include "core/level/checks/checks.hpp"
#include "core/level/checks/fixes.hpp"
#include "core/level/checks/speller.hpp"
#include "core/level/types/type.hpp"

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

/// One of an object's topics: `publishes` if `field` is null.
struct OwnTopic {
  const std::string& topic;
  const FieldDefinition* field;
};

std::vector<OwnTopic> topics_of(const Object& object) {
  std::vector<OwnTopic> all;
  if (!object.publishes.empty()) all.push_back({object.publishes, nullptr});
  for (const FieldDefinition& field : object.type->fields) {
    if (field.kind != FieldKind::topic || object.text(field.name).empty()) continue;
    all.push_back({object.text(field.name), &field});
  }
  return all;
}

bool ever_publishes(Survey& survey, const Object& object, const FieldDefinition* field) {
  // A door with no lock never fires, but may be given one at any time, so only the type and `touchable`
  // count.
  if (field == nullptr && holds_at_first(object.type->touchable, object)) return object.type->uses(Op::fire);
  const Effects& effects = survey.variants.with_any_wiring(object).effects;
  if (field == nullptr) return effects.uses(Op::fire);
  return (effects.topics >> object.type->field_index(field->name) & 1U) != 0;
}

QuickFix topic_fix(std::size_t index, const FieldDefinition* field, const std::string& topic) {
  const std::string text = topic.empty() ? "Stop publishing it" : "Change to " + topic;
  return field == nullptr ? set_fix(text, index, &Object::publishes, topic)
                          : field_fix(text, index, *field, topic);
}

/// A choice with which the object would publish it, or else the end of the topic.
QuickFix unpublished_fix(Survey& survey, std::size_t index, const FieldDefinition* topic) {
  const Object& object = survey.level.objects[index];
  for (const FieldDefinition& field : object.type->fields) {
    for (const std::string& choice : field.choices) {
      if (!ever_publishes(survey, object.with(field.name, choice), topic)) continue;
      return field_fix("Make it a " + choice, index, field, choice);
    }
  }
  return topic_fix(index, topic, {});
}

void check_published(Survey& survey, std::size_t index, const OwnTopic& own, TopicEnds& heard) {
  const Object& object = survey.level.objects[index];
  if (is_game_topic(own.topic)) return;
  if (!ever_publishes(survey, object, own.field)) {
    std::string why = own.field == nullptr ? "it never fires" : own.field->unpublished;
    if (why.empty()) why = "no rule that can run does so";
    QuickFix fix = unpublished_fix(survey, index, own.field);
    survey
        .warning("never-published", object,
                 fmt::format("{} never publishes '{}': {}", label(object), own.topic, why))
        .fix = std::move(fix);
  } else if (!heard.all.contains(own.topic)) {
    std::string meant = heard.meant(own.topic);
    if (is_game_topic(meant)) meant.clear();
    const std::string message =
        fmt::format("{} publishes '{}', which nobody hears{}", label(object), own.topic, suggestion(meant));
    survey.warning("unheard-topic", object, message).fix = topic_fix(index, own.field, meant);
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
  TopicEnds heard;
  TopicEnds published;
  published.add("game.level_started");
  published.add("game.tick");
  for (const Object& object : survey.level.objects) {
    for (const Reaction& reaction : object.on) heard.add(reaction.topic);
    for (const OwnTopic& own : topics_of(object)) {
      if (ever_publishes(survey, object, own.field)) published.add(own.topic);
    }
  }
  heard.prepare_spelling(published);
  published.prepare_spelling(heard);
  for (std::size_t i = 0; i < survey.level.objects.size(); ++i) {
    for (std::size_t entry = 0; entry < survey.level.objects[i].on.size(); ++entry)
      check_heard(survey, i, entry, published);
    for (const OwnTopic& own : topics_of(survey.level.objects[i])) check_published(survey, i, own, heard);
  }
}

}  // namespace waydown::checks
