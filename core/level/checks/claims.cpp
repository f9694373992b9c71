#include "core/level/checks/checks.hpp"
#include "core/level/checks/fixes.hpp"
#include "core/level/checks/speller.hpp"

namespace waydown::checks {

void claims(Survey& survey) {
  std::optional<Speller> names;
  for (std::size_t i = 0; i < survey.level.objects.size(); ++i) {
    const Object& object = survey.level.objects[i];
    if (object.after.empty() || !object.type->can_fire) continue;
    const Object* first = survey.object_called(object.after);
    if (first != nullptr && first != &object && first->type->can_fire) continue;
    if (!names) {
      names.emplace();
      for (const Object& other : survey.level.objects) {
        if (other.type->can_fire) names->add(other.id);
      }
    }
    std::string meant = first == nullptr ? names->meant(object.after) : "";
    if (meant == object.id) meant.clear();
    const std::string why = first == nullptr   ? "no object has that id" + suggestion(meant)
                            : first == &object ? "that is itself"
                                               : "that never fires";
    const std::string message = fmt::format("{} comes after '{}', but {}", label(object), object.after, why);
    survey.error(first == nullptr ? "broken-reference" : "bad-after", object, message).fix =
        set_fix(meant.empty() ? "Clear after" : "Change to " + meant, i, &Object::after, meant);
  }
}

}  // namespace waydown::checks
