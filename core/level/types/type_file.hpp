#pragma once

#include <string>
#include <string_view>

#include "core/base/files.hpp"
#include "core/base/result.hpp"
#include "core/level/type_ref.hpp"

// Reading definitions of types: from a types file, and from the `types` of a level or campaign.
namespace waydown {

class JsonSource;
class JsonValue;
class JsonWriter;
struct FieldDefinition;

inline constexpr std::string_view types_format = "waydown-types";
inline constexpr int types_version = 1;

/// Adds the types of a types file to `set`. After an error, `set` may have some of them.
Result<> read_types(const JsonSource& source, TypeSet& set);
Result<> parse_types(std::string bytes, const std::string& file, TypeSet& set);

/// Adds what a `types` field lists to `set`. Paths are relative to `file`, which holds the field. The error
/// is a types file's; one in the field itself ends the reading.
Result<> read_type_sources(JsonValue sources, const std::string& file, TypeSet& set);
void write_type_sources(JsonWriter& json, const TypeSet& set);

/// One definition, whose base may be a built-in type or in `known`.
TypeRef read_type(JsonValue definition, const std::string& file, const TypeSet& known, bool builtin = false);

/// A field's definition, without the terms in it.
FieldDefinition read_field(JsonValue definition);
/// A value for a field. Only one of the wrong sort is refused: validation judges the rest.
FieldValue read_field_value(const FieldDefinition& field, JsonValue value);

}  // namespace waydown
