#include "core/level/checks/checks.hpp"
#include "core/level/checks/fixes.hpp"
#include "core/level/checks/speller.hpp"

namespace waydown::checks {
namespace {

void check_claim(Survey& survey, std::size_t i, std::optional<Speller>& names) {
  const Object& object = survey.level.objects[i];
  if (object.after.empty() || !object.type->can_fire) return;
  const Object* first = survey.object_called(object.after);
  if (first != nullptr && first != &object && first->type->can_fire) return;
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

}  // namespace

ObjectCheck claims(Survey& survey) {
  return {
      [&survey, names = std::optional<Speller>()](std::size_t i) mutable { check_claim(survey, i, names); }};
}

}  // namespace waydown::checks
