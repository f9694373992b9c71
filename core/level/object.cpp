#include <algorithm>
#include <utility>

#include "core/level/level.hpp"
#include "core/level/types/type.hpp"

namespace waydown {
namespace {

template <class Value>
const Value& value_as(const Object& object, std::string_view name) {
  static const Value nothing{};
  const FieldDefinition* field = object.type->field(name);
  const Value* value = field == nullptr ? nullptr : std::get_if<Value>(&object.value(*field));
  return value == nullptr ? nothing : *value;
}

}  // namespace

const FieldValue& Object::value(const FieldDefinition& field) const {
  for (const auto& [field_name, held] : fields) {
    if (field_name == field.name && held.index() == field.fallback.index()) return held;
  }
  return field.fallback;
}

int Object::number(std::string_view field) const { return value_as<int>(*this, field); }

const std::string& Object::text(std::string_view field) const { return value_as<std::string>(*this, field); }

const std::vector<std::string>& Object::lines(std::string_view field) const {
  return value_as<std::vector<std::string>>(*this, field);
}

bool Object::set(std::string_view field_name, FieldValue new_value) {
  const FieldDefinition* field = type->field(field_name);
  if (field == nullptr || new_value.index() != field->fallback.index()) return false;
  auto at = std::ranges::find_if(fields, [&](const auto& entry) { return entry.first >= field->name; });
  if (at != fields.end() && at->first == field->name) at = fields.erase(at);
  if (new_value != field->fallback) fields.emplace(at, field->name, std::move(new_value));
  return true;
}

Object Object::with(std::string_view field, FieldValue new_value) const {
  Object changed = *this;
  changed.set(field, std::move(new_value));
  return changed;
}

void Object::retype(TypeRef other) {
  const Object before = *this;
  type = std::move(other);
  fields.clear();
  for (const auto& [field_name, held] : before.fields) {
    const FieldDefinition* from = before.type->field(field_name);
    const FieldDefinition* to = type->field(field_name);
    if (from != nullptr && to != nullptr && from->kind == to->kind && from->choices == to->choices) {
      set(field_name, held);
    }
  }
}

}  // namespace waydown
