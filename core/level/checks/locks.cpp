#include <unordered_set>

#include "core/level/checks/checks.hpp"
#include "core/level/checks/fixes.hpp"
#include "core/level/checks/speller.hpp"

namespace waydown::checks {

void locks(Survey& survey) {
  std::unordered_set<std::string_view> colors;
  Speller names;
  for (const Object& object : survey.level.objects) {
    const std::string& color = object.type == ObjectType::key ? object.color : object.gives;
    if (!color.empty() && colors.insert(color).second) names.add(color);
  }
  for (std::size_t i = 0; i < survey.level.objects.size(); ++i) {
    const Object& object = survey.level.objects[i];
    if (object.key.empty() || colors.contains(object.key)) continue;
    const std::string meant = names.meant(object.key);
    const std::string message = fmt::format("{} needs the '{}' key, but the level has none{}", label(object),
                                            object.key, suggestion(meant));
    survey.warning("missing-key", object, message).fix =
        set_fix(meant.empty() ? "Remove the lock" : "Change to " + meant, i, &Object::key, meant);
  }
}

}  // namespace waydown::checks
