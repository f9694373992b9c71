#pragma once

#include <algorithm>
#include <string_view>

#include "core/level/types/type.hpp"

// What part a type plays in a map, from its definition alone.
namespace waydown::import {

template <class Test>
const FieldDefinition* field_where(const Type& type, Test test) {
  const auto found = std::ranges::find_if(type.fields, test);
  return found == type.fields.end() ? nullptr : &*found;
}

/// These are null if the type has no such field.
inline const FieldDefinition* lock_field(const Type& type) {
  return field_where(type, &FieldDefinition::needed);
}
inline const FieldDefinition* gift_field(const Type& type) {
  return field_where(type, &FieldDefinition::given);
}
inline const FieldDefinition* destination_field(const Type& type) {
  return field_where(type, &FieldDefinition::destination);
}
inline const FieldDefinition* field_of_kind(const Type& type, FieldKind kind) {
  return field_where(type, [kind](const FieldDefinition& field) { return field.kind == kind; });
}

inline bool has_rules(const Type& type, Hook hook) { return !type.rules(hook).body.is_nothing(); }
inline bool is_goal(const Type& type) { return type.uses(Op::win); }
inline bool is_door(const Type& type) {
  return type.action_index("open") >= 0 && type.field("open") != nullptr;
}
/// Ground that only an item crosses.
inline bool is_terrain(const Type& type) {
  return type.builtin && type.may_be_wide && lock_field(type) != nullptr && !is_door(type) && !is_goal(type);
}
/// An item that lies about, and not in a chest.
inline bool is_key(const Type& type) { return gift_field(type) != nullptr && lock_field(type) == nullptr; }
inline bool is_creature(const Type& type) {
  return type.field("solid") != nullptr && type.field("health") != nullptr;
}
inline bool is_inert(const Type& type) {
  return !type.can_fire && !type.starts && !has_rules(type, Hook::refuses) && !has_rules(type, Hook::stepped);
}
/// It is there to set something off, like a button, a plate or a trigger.
inline bool is_switch(const Type& type) {
  return type.can_fire && !has_rules(type, Hook::refuses) && !type.uses(Op::vanish) && !type.uses(Op::hurt) &&
         destination_field(type) == nullptr && !is_goal(type);
}

}  // namespace waydown::import
