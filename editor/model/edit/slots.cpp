#include "editor/model/edit/slots.hpp"

#include <algorithm>
#include <utility>

namespace waydown::editor {
namespace {

bool has_role(const FieldDefinition& field, Role role) {
  switch (role) {
    case Role::topic: return field.kind == FieldKind::topic;
    case Role::reference: return field.kind == FieldKind::object;
    case Role::given: return field.given;
    case Role::needed: break;
  }
  return field.needed;
}

template <class Visitor>
void for_each_slot(const Type& type, Role role, Visitor visit) {
  if (role == Role::topic) visit(publishes_slot);
  for (const FieldDefinition& field : type.fields) {
    if (has_role(field, role)) visit(field.name);
  }
  if (role != Role::reference) return;
  visit(teacher_slot);
  visit(after_slot);
}

std::string Object::*shared_slot(std::string_view slot) {
  if (slot == publishes_slot) return &Object::publishes;
  if (slot == teacher_slot) return &Object::taught_by;
  return slot == after_slot ? &Object::after : nullptr;
}

}  // namespace

std::vector<std::string_view> slots_of(const Type& type, Role role) {
  std::vector<std::string_view> slots;
  for_each_slot(type, role, [&](std::string_view slot) { slots.push_back(slot); });
  return slots;
}

const std::string& name_in(const Object& object, std::string_view slot) {
  const auto shared = shared_slot(slot);
  return shared != nullptr ? object.*shared : object.text(slot);
}

void set_name(Object& object, std::string_view slot, std::string name) {
  if (const auto shared = shared_slot(slot)) {
    object.*shared = std::move(name);
  } else {
    object.set(slot, std::move(name));
  }
}

const std::string& occasion_of(const Type& type, std::string_view slot) {
  const FieldDefinition* field = type.field(slot);
  return field != nullptr ? field->topic_word : type.topic_word;
}

std::vector<std::string_view> names_in(const Object& object, Role role) {
  std::vector<std::string_view> names;
  for_each_slot(*object.type, role, [&](std::string_view slot) {
    const std::string_view name = name_in(object, slot);
    if (!name.empty() && std::ranges::count(names, name) == 0) names.push_back(name);
  });
  return names;
}

void replace_names(Object& object, Role role, std::string_view from, const std::string& to) {
  for_each_slot(*object.type, role, [&](std::string_view slot) {
    if (name_in(object, slot) == from) set_name(object, slot, to);
  });
}

const FieldDefinition* field_of_kind(const Type& type, FieldKind kind) {
  const auto found = std::ranges::find(type.fields, kind, &FieldDefinition::kind);
  return found == type.fields.end() ? nullptr : &*found;
}

bool make_hold(Object& object, const Term& test) {
  if (holds_at_first(test, object)) return true;
  const auto helps = [&](const FieldDefinition& field, FieldValue value) {
    Object tried = object.with(field.name, std::move(value));
    if (!holds_at_first(test, tried)) return false;
    object = std::move(tried);
    return true;
  };
  for (const FieldDefinition& field : object.type->fields) {
    if (!test.uses(Op::field, object.type->field_index(field.name))) continue;
    const bool can_rise = field.kind == FieldKind::number && object.number(field.name) == 0 && field.most > 0;
    if (can_rise && helps(field, 1)) return true;
    for (const std::string& choice : field.choices) {
      if (helps(field, choice)) return true;
    }
  }
  return false;
}

}  // namespace waydown::editor
