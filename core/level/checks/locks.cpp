#include <unordered_set>

#include "core/level/checks/checks.hpp"
#include "core/level/checks/fixes.hpp"
#include "core/level/checks/speller.hpp"

namespace waydown::checks {

void locks(Survey& survey) {
  std::unordered_set<std::string_view> colors;
  Speller names;
  for (const Object& object : survey.level.objects) {
    for (const FieldDefinition& field : object.type->fields) {
      if (!field.given) continue;
      const std::string& color = object.text(field.name);
      if (!color.empty() && colors.insert(color).second) names.add(color);
    }
  }
  for (std::size_t i = 0; i < survey.level.objects.size(); ++i) {
    const Object& object = survey.level.objects[i];
    for (const FieldDefinition& field : object.type->fields) {
      if (!field.needed) continue;
      const std::string& color = object.text(field.name);
      if (color.empty() || colors.contains(color)) continue;
      const std::string meant = names.meant(color);
      const std::string message = fmt::format("{} needs the '{}' key, but the level has none{}",
                                              label(object), color, suggestion(meant));
      Problem& problem = survey.warning("missing-key", object, message);
      if (meant.empty() && field.not_empty) continue;
      problem.fix = field_fix(meant.empty() ? "Remove the lock" : "Change to " + meant, i, field, meant);
    }
  }
}

}  // namespace waydown::checks
