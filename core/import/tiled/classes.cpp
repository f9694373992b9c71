#include "core/import/tiled/classes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "core/import/words.hpp"
#include "core/level/campaign.hpp"

namespace waydown::import {
namespace {

/// Half, so that the level which holds it still opens.
constexpr std::size_t deepest_class = limits::max_nesting / 2;

/// The project, or else the types that Tiled before 1.8 kept in a file of their own.
std::optional<Path> nearest_types_file(const Reading& reading) {
  std::error_code code;
  Path folder = std::filesystem::absolute(reading.file, code).lexically_normal().parent_path();
  for (; !code && folder.has_relative_path(); folder = folder.parent_path()) {
    const std::vector<Path> files = reading.list(folder);
    const auto project = std::ranges::find(files, ".tiled-project", &Path::extension);
    if (project != files.end()) return *project;
    if (std::ranges::count(files, "objecttypes.xml", &Path::filename) > 0) return folder / "objecttypes.xml";
    if (std::ranges::count(files, ".git", &Path::filename) > 0) break;
  }
  return std::nullopt;
}

void add_item(SourceField& list, SourceField item) {
  list.json.insert(list.json.size() - 1, (list.json.size() > 2 ? ", " : "") + item.json);
  std::ranges::move(item.texts, std::back_inserter(list.texts));
  std::ranges::move(item.references, std::back_inserter(list.references));
  std::ranges::move(item.members, std::back_inserter(list.members));
}

}  // namespace

TiledClasses::TiledClasses(Reading& reading) : reading_(reading) {
  const std::optional<Path> file = nearest_types_file(reading);
  if (!file) return;
  try {
    if (file->extension() == ".xml") {
      read_object_types(*file);
      return;
    }
    const JsonSource source =
        value_or_throw(JsonSource::parse(value_or_throw(reading.read(*file)), to_utf8(*file)));
    const JsonValue project = root_of(source);
    if (const auto types = project.find("propertyTypes")) read_types(*types);
    if (const auto old = project.find("objectTypesFile"); old && !old->string().empty())
      read_object_types(resolve_path(*file, old->string()));
  } catch (const Error& error) {
    if (error.kind == "limit") throw;
    reading.notes.add_loss("The project's types cannot be read, so objects lack their classes' defaults",
                           describe(error));
  }
}

TiledClasses::Type TiledClasses::type_of(JsonValue property) {
  Type type;
  if (const auto name = property.find("type")) type.name = name->string();
  // A project and a map spell this differently.
  for (const char* spelling : {"propertyType", "propertytype"}) {
    if (const auto custom = property.find(spelling)) type.custom = custom->string();
  }
  return type;
}

void TiledClasses::read_types(JsonValue list) {
  std::map<std::string, JsonValue> unread;
  for (const JsonValue type : list.items()) {
    if (const auto members = type.find("members")) unread.emplace(type.at("name").string(), *members);
    const auto values = type.find("values");
    if (!values) continue;
    Enum& added = enums_[type.at("name").string()];
    for (const JsonValue value : values->items()) added.values.push_back(value.string());
    if (const auto storage = type.find("storageType")) added.numbered = storage->string() == "int";
    if (const auto flags = type.find("valuesAsFlags")) added.flags = flags->boolean();
  }
  // A class needs the defaults of the classes in it, which may come later in the file.
  const std::function<void(const std::string&, std::size_t)> read_class = [&](const std::string& name,
                                                                              std::size_t depth) {
    const auto members = unread.extract(name);
    if (!members) return;
    if (depth > deepest_class) members.mapped().refuse("classes nest deeper than the limit", "limit");
    Class added;
    for (const JsonValue member : members.mapped().items()) {
      const std::string field = member.at("name").string();
      const Type& type = added.members[field] = type_of(member);
      read_class(type.custom, depth + 1);
      if (const auto value = member.find("value"))
        added.defaults.push_back(json_value(field, *value, type, 0));
    }
    classes_[name] = std::move(added);
  };
  while (!unread.empty()) read_class(std::string(unread.begin()->first), 0);
}

void TiledClasses::read_object_types(const Path& file) {
  const TiledFile types(file, value_or_throw(reading_.read(file)), reading_);
  const TiledNode root = types.root();
  if (root.json()) {
    for (const JsonValue type : root.json()->items())
      classes_.try_emplace(type.at("name").string(), Class{properties(root.with(type))});
    return;
  }
  root.for_each("objecttype", "", [&](const TiledNode& type) {
    Class added;
    type.for_each("property", "", [&](const TiledNode& one) { added.defaults.push_back(xml_value(one, 0)); });
    classes_.try_emplace(type.text("name").value_or(""), std::move(added));
  });
}

SourceFields TiledClasses::with_defaults(SourceFields own, const std::string& kind) const {
  const auto found = classes_.find(kind);
  if (found == classes_.end()) return own;
  reading_.admit(found->second.defaults);
  return inheriting(std::move(own), found->second.defaults);
}

void TiledClasses::interpret(SourceField& field, const Type& type) const {
  if (field.texts.size() != 1) return;
  const std::string value = field.texts[0];
  if (type.name == "object") {
    if (!is_off(value)) field.references = {value};
    return field.texts.clear();
  }
  const auto found = enums_.find(type.custom);
  if (found == enums_.end()) return;
  const auto& [values, numbered, flags] = found->second;
  if (!numbered) {
    if (flags) field.texts = split(value, ',');
    return;
  }
  const auto number =
      static_cast<std::uint32_t>(std::clamp(parse_number(value).value_or(0), 0.0, 1.0 * UINT32_MAX));
  if (!flags && number >= values.size()) return;
  field.texts.clear();
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (flags ? i < 32 && (number >> i & 1) != 0 : i == number) field.texts.push_back(values[i]);
  }
}

SourceField TiledClasses::class_value(std::string name, SourceFields members, const Type& type) const {
  members = with_defaults(std::move(members), type.custom);
  std::string json = fields_json(members);
  return {.name = std::move(name), .json = std::move(json), .members = std::move(members)};
}

SourceField TiledClasses::xml_value(const TiledNode& node, std::size_t depth) const {
  if (depth > deepest_class) node.refuse("classes nest deeper than the limit", "limit");
  const std::string name = node.text("name").value_or("");
  const Type type{node.text("type").value_or("string"), node.text("propertytype").value_or("")};
  if (type.name == "class") return class_value(name, properties(node, depth + 1), type);
  if (type.name == "list") {
    SourceField list{name, "[]"};
    node.for_each("item", "", [&](const TiledNode& item) { add_item(list, xml_value(item, depth + 1)); });
    return list;
  }
  // A text of several lines is the element's content.
  SourceField field =
      text_field(name, node.text("value").value_or(node.text("default").value_or(node.xml().text().get())));
  if (type.name == "bool") field.json = field.texts[0] = is_off(field.texts[0]) ? "false" : "true";
  if (type.name == "int" || type.name == "float" || type.name == "object") {
    const auto value = parse_number(field.texts[0].empty() ? "0" : field.texts[0]);
    if (value) field.json = fmt::format("{}", *value);
  }
  interpret(field, type);
  return field;
}

SourceField TiledClasses::json_value(std::string name, JsonValue value, const Type& type,
                                     std::size_t depth) const {
  if (depth > deepest_class) value.refuse("classes nest deeper than the limit", "limit");
  if (value.is_array()) {
    SourceField list{std::move(name), "[]"};
    for (const JsonValue item : value.items()) {
      const auto typed = item.is_object() && item.find("type") ? item.find("value") : std::nullopt;
      add_item(list, json_value("", typed.value_or(item), typed ? type_of(item) : Type(), depth + 1));
    }
    return list;
  }
  if (value.is_object()) {
    // Only the project knows the types of a class's members.
    const auto known = classes_.find(type.custom);
    SourceFields members;
    for (const auto& [member, its_value] : value.fields()) {
      const bool typed = known != classes_.end() && known->second.members.contains(member);
      members.push_back(
          json_value(member, its_value, typed ? known->second.members.at(member) : Type(), depth + 1));
    }
    return class_value(std::move(name), std::move(members), type);
  }
  SourceField field = json_field(std::move(name), value);
  interpret(field, type);
  return field;
}

SourceFields TiledClasses::properties(const TiledNode& node, std::size_t depth) const {
  SourceFields fields;
  const auto all = node.child("properties");
  if (!all) return fields;
  if (!node.json()) {
    all->for_each("property", "", [&](const TiledNode& one) { fields.push_back(xml_value(one, depth)); });
  } else if (all->json()->is_object()) {  // before Tiled 1.2
    for (const auto& [name, value] : all->json()->fields()) fields.push_back(json_field(name, value));
  } else {
    for (const JsonValue property : all->json()->items()) {
      const std::string name = property.at("name").string();
      const auto value = property.find("value");
      fields.push_back(value ? json_value(name, *value, type_of(property), depth)
                             : SourceField{name, "null"});
    }
  }
  std::set<std::string_view> names;
  for (const SourceField& field : fields) {
    if (!names.insert(field.name).second)
      all->refuse(fmt::format("the property '{}' is given twice", field.name));
  }
  return fields;
}

}  // namespace waydown::import
