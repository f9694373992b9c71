#include "core/level/fields.hpp"

#include <algorithm>

#include "core/level/types/type.hpp"

namespace waydown {

FieldNames object_fields(const Object& object, int version) {
  return object.type->keys(version, object.place.has_value());
}

std::string dormant_field_message(std::string_view name) {
  return "the field '" + std::string(name) +
         R"(' has no effect in version 1; set "version": 2 to turn it on)";
}

int lowest_version(const Object& object) {
  const bool claims =
      object.type->can_fire && (object.required || object.obtainable || !object.after.empty());
  int version = claims || !object.mechanic.empty() ? 2 : object.type->since;
  for (const auto& entry : object.fields) {
    if (const FieldDefinition* field = object.type->field(entry.first))
      version = std::max(version, field->since);
  }
  return version;
}

int lowest_version(const Level& level) {
  if (level.health != default_health || level.may_get_stuck || !level.types.sources.empty()) return 2;
  return std::ranges::any_of(level.objects, [](const Object& object) { return lowest_version(object) > 1; })
             ? 2
             : 1;
}

}  // namespace waydown
