#include <algorithm>

#include "core/base/text.hpp"
#include "core/level/checks/checks.hpp"
#include "core/level/checks/fixes.hpp"
#include "core/level/checks/speller.hpp"
#include "core/level/fields.hpp"
#include "core/level/vocabulary.hpp"

namespace waydown::checks {
namespace {

/// What a designer who asked for `verb` most likely wants of this type.
Verb closest_verb(ObjectType type, Verb verb) {
  if (verb == Verb::close) return Verb::hide;
  if (type == ObjectType::door) return Verb::open;
  return has_verb(type, Verb::trigger) ? Verb::trigger : Verb::show;
}

void report_action(Survey& survey, std::size_t index, std::size_t entry) {
  const Object& object = survey.level.objects[index];
  const Reaction& reaction = object.on[entry];
  std::vector<std::string_view> allowed;
  std::string all;
  for (std::size_t i = 1; i < verb_names.size(); ++i) {
    if (!has_verb(object.type, static_cast<Verb>(i))) continue;
    allowed.push_back(verb_names[i]);
    (all += all.empty() ? "" : ", ") += verb_names[i];
  }
  const UnknownField* unknown = unknown_verb(reaction);
  const std::string typed = unknown != nullptr ? unknown->json.substr(1, unknown->json.size() - 2)
                                               : std::string(name_of(reaction.verb));
  const std::string meant = nearest_name(typed, allowed);
  const Verb verb = meant.empty()
                        ? closest_verb(object.type, reaction.verb)
                        : static_cast<Verb>(std::ranges::find(verb_names, meant) - verb_names.begin());
  const std::string message =
      fmt::format("{} has no action '{}', only {}{}", label(object), typed, all, suggestion(meant));
  survey.error("bad-action", object, message).fix =
      reaction_fix(fmt::format("Change to {}", name_of(verb)), index, entry, [verb](Reaction& changed) {
        changed.verb = verb;
        std::erase_if(changed.unknown, [](const UnknownField& field) { return field.name == "do"; });
      });
}

}  // namespace

void actions(Survey& survey) {
  for (std::size_t i = 0; i < survey.level.objects.size(); ++i) {
    const Object& object = survey.level.objects[i];
    for (std::size_t entry = 0; entry < object.on.size(); ++entry) {
      const Reaction& reaction = object.on[entry];
      if (!has_verb(object.type, reaction.verb) || unknown_verb(reaction) != nullptr)
        report_action(survey, i, entry);
      if (reaction.topic.empty()) {
        survey.error("empty-topic", object, label(object) + " has a subscription with no topic").fix =
            remove_reaction_fix(i, entry);
      }
    }
  }
}

}  // namespace waydown::checks
