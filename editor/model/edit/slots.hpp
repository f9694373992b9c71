#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/level/types/type.hpp"

// A slot is a field in which an object holds a name that joins it to others. It goes by its name in the file,
// whether all types have it, like `publishes`, or it is a type's own.
namespace waydown::editor {

enum class Role : std::uint8_t {
  topic,      ///< that it publishes
  reference,  ///< another object's id
  given,      ///< an item that it gives
  needed      ///< an item that it asks for
};

inline constexpr std::string_view publishes_slot = "publishes";
inline constexpr std::string_view teacher_slot = "taught_by";
inline constexpr std::string_view after_slot = "after";

std::vector<std::string_view> slots_of(const Type& type, Role role);
const std::string& name_in(const Object& object, std::string_view slot);
void set_name(Object& object, std::string_view slot, std::string name);

/// When a topic in this slot is published: "pressed", "defeated"...
const std::string& occasion_of(const Type& type, std::string_view slot);

/// What its slots of this role hold, each once, and none that is empty.
std::vector<std::string_view> names_in(const Object& object, Role role);
void replace_names(Object& object, Role role, std::string_view from, const std::string& to);

/// The first field of this kind; null if there is none.
const FieldDefinition* field_of_kind(const Type& type, FieldKind kind);

/// Makes a test on the object's fields hold, if raising a number from 0 or picking a choice does that. This
/// is how a monster gets health when it is to be defeated, and patrols when it gets a route.
bool make_hold(Object& object, const Term& test);

}  // namespace waydown::editor
