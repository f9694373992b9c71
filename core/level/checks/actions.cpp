#include <algorithm>

#include "core/base/text.hpp"
#include "core/level/checks/checks.hpp"
#include "core/level/checks/fixes.hpp"
#include "core/level/checks/speller.hpp"
#include "core/level/types/type.hpp"

namespace waydown::checks {
namespace {

/// What a designer who asked for `typed` most likely wants of this type.
std::string closest_action(const Type& type, std::string_view typed) {
  if (typed == "close") return "hide";
  const auto own = static_cast<std::size_t>(hide_action) + 1;
  return type.actions.size() > own ? type.actions[own].name : "show";
}

void report_action(Survey& survey, std::size_t index, std::size_t entry) {
  const Object& object = survey.level.objects[index];
  const std::string& typed = object.on[entry].action;
  std::vector<std::string_view> allowed;
  std::string all;
  for (const Action& action : object.type->actions) {
    allowed.emplace_back(action.name);
    (all += all.empty() ? "" : ", ") += action.name;
  }
  const std::string meant = nearest_name(typed, allowed);
  const std::string action = meant.empty() ? closest_action(*object.type, typed) : meant;
  const std::string message = fmt::format("{} has no action '{}', only {}{}", label(object), printable(typed),
                                          all, suggestion(meant));
  survey.error("bad-action", object, message).fix = reaction_fix(
      "Change to " + action, index, entry, [action](Reaction& changed) { changed.action = action; });
}

void check_reactions(Survey& survey, std::size_t i) {
  const Object& object = survey.level.objects[i];
  for (std::size_t entry = 0; entry < object.on.size(); ++entry) {
    const Reaction& reaction = object.on[entry];
    if (!reaction.action.empty() && object.type->action_index(reaction.action) < 0)
      report_action(survey, i, entry);
    if (reaction.topic.empty()) {
      survey.error("empty-topic", object, label(object) + " has a subscription with no topic").fix =
          remove_reaction_fix(i, entry);
    }
  }
}

}  // namespace

ObjectCheck actions(Survey& survey) {
  return {[&survey](std::size_t i) { check_reactions(survey, i); }};
}

}  // namespace waydown::checks
