#include "core/level/schema.hpp"

#include <nlohmann/json.hpp>

#include "core/base/files.hpp"
#include "core/level/types/type.hpp"

// assets/level-schema-frame.json has all that does not depend on the types.
namespace waydown {
namespace {

using Json = nlohmann::ordered_json;

Json or_null(const char* type) { return {{"type", Json::array({type, "null"})}}; }

Json one_of(Json names) {
  names.push_back(nullptr);
  return {{"enum", std::move(names)}};
}

Json kind_schema(const FieldDefinition& field) {
  Json schema = or_null("string");
  switch (field.kind) {
    case FieldKind::flag: return or_null("boolean");
    case FieldKind::number:
      schema = or_null("integer");
      schema["minimum"] = field.least;
      if (field.most != FieldDefinition().most) schema["maximum"] = field.most;
      break;
    case FieldKind::lines: return {{"type", {"array", "string", "null"}}, {"items", {{"type", "string"}}}};
    case FieldKind::choice: return one_of(field.choices);
    case FieldKind::direction: return one_of({"U", "D", "L", "R"});
    case FieldKind::route: schema["pattern"] = "^[UDLRW]*$"; break;
    case FieldKind::topic: return {{"$ref", "#/$defs/own_topic"}};
    default: break;
  }
  if (field.not_empty && field.kind != FieldKind::number) schema["minLength"] = 1;
  return schema;
}

bool has_no_default(const FieldDefinition& field) {
  const auto* text = std::get_if<std::string>(&field.fallback);
  return text != nullptr && text->empty();
}

Json field_schema(const FieldDefinition& field) {
  Json schema = kind_schema(field);
  if (field.kind == FieldKind::flag) {
    schema["default"] = std::get<int>(field.fallback) != 0;
  } else if (!has_no_default(field)) {
    std::visit([&](const auto& value) { schema["default"] = value; }, field.fallback);
  }
  if (!field.help.empty()) schema["description"] = field.help;
  return schema;
}

/// What the type asks of an object, from this version on.
Json type_schema(const Type& type, int since) {
  Json then = Json::object();
  if (since == type.since) {
    then["description"] = type.help;
    if (!type.may_have_no_place) then["required"] = Json::array({"x", "y"});
    if (type.may_be_wide) {
      for (const char* side : {"w", "h"}) (then["properties"][side] = or_null("integer"))["minimum"] = 1;
    }
    if (type.may_ring) {
      (then["properties"]["ring"] = or_null("string"))["description"] =
          "The id of the room that it covers, in place of x and y.";
    }
    Json actions = Json::array();
    for (const Action& action : type.actions) actions.push_back(action.name);
    then["properties"]["on"]["items"]["properties"]["do"] = one_of(std::move(actions));
  }
  for (const FieldDefinition& field : type.fields) {
    if (std::max(field.since, type.since) != since) continue;
    then["properties"][field.name] = field_schema(field);
    if (field.not_empty && has_no_default(field)) then["required"].push_back(field.name);
  }
  if (then.empty()) return then;
  Json schema;
  schema["if"]["properties"]["type"]["const"] = type.name;
  schema["then"] = std::move(then);
  return schema;
}

}  // namespace

std::string level_schema(const TypeSet& types) {
  Json schema = Json::parse(read_file(builtin_path("assets/level-schema-frame.json")).value());
  Json& object = schema["$defs"]["object"];
  Json& first_names = schema["then"]["properties"]["objects"]["items"]["properties"]["type"]["enum"];
  Json& second_only = schema["else"]["properties"]["objects"]["items"]["allOf"];
  Json names = Json::array();
  for (const TypeRef& type : types.all()) {
    names.push_back(type->name);
    if (type->since == 1) first_names.push_back(type->name);
    for (const int since : {1, 2}) {
      Json part = type_schema(*type, since);
      if (!part.empty()) (since == 1 ? object["allOf"] : second_only).push_back(std::move(part));
    }
  }
  const Json named = {{"enum", names}};
  object["properties"]["type"] =
      types.own.empty() ? Json{{"anyOf", Json::array({named, Json{{"type", "string"}}})}} : named;
  return schema.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace waydown
