#include "editor/model/edit/own_types.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/base/text.hpp"
#include "core/level/campaign.hpp"
#include "core/level/json_source.hpp"

namespace waydown::editor {
namespace {

using Definition = nlohmann::ordered_json;

Definition definition_in(const TypeSource& source) { return Definition::parse(source.json, nullptr, false); }

std::string text_of(const Definition& definition) {
  return definition.dump(-1, ' ', false, Definition::error_handler_t::replace);
}

bool defines(const TypeSource& source, const Type& type) {
  return !source.json.empty() && type.definition.ends_with(source.json);
}

/// An error in the level's own text has a line that nobody can see, so only its cause is kept.
Result<Level> read_again(const Level& level, const TypesHome& home) {
  return with_fresh_types(level, home.file, home.inherited).map_error([&](const Error& error) {
    return error.file == to_utf8(home.file) ? Error{.kind = error.kind, .cause = error.cause} : error;
  });
}

Definition json_of(const FieldDefinition& field, const FieldValue& value) {
  if (field.kind == FieldKind::flag) return std::get<int>(value) != 0;
  return std::visit([](const auto& held) { return Definition(held); }, value);
}

/// Topics and references belong to the one object, so they are no defaults.
void take_defaults(Definition& definition, const Object& object) {
  if (!object.sprite.empty()) definition["sprite"] = object.sprite;
  for (const FieldDefinition& field : object.type->fields) {
    if (field.kind == FieldKind::topic || field.kind == FieldKind::object) continue;
    if (object.value(field) != field.fallback) {
      definition["defaults"][field.name] = json_of(field, object.value(field));
    }
  }
}

template <class Change>
Result<Level> with_preset_changed(Level level, const TypesHome& home, const Type& preset, Change change) {
  for (TypeSource& source : level.types.sources) {
    if (!defines(source, preset)) continue;
    Definition definition = definition_in(source);
    change(definition);
    source.json = text_of(definition);
  }
  return read_again(level, home);
}

/// A sprite, with or without an "if ...:" before it.
void move_sprite(Definition& sprite, const Path& from, const Path& to) {
  if (!sprite.is_string()) return;
  const std::string text = sprite.get<std::string>();
  const std::size_t start = text.starts_with("if ") ? text.find(':') + 1 : 0;
  const Path picture = resolve_path(from, trim(std::string_view(text).substr(start)));
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(picture, ignored)) return;
  sprite = text.substr(0, start) + (start > 0 ? " " : "") + relative_path(to, picture);
}

}  // namespace

Result<TypeSet> read_types(const std::vector<TypeSource>& sources, const TypesHome& home) {
  return read_again({.width = 1, .height = 1, .types = {.sources = sources}}, home)
      .map([](const Level& level) { return level.types; });
}

TypeSource types_file_source(const Path& owner, const Path& types_file) {
  const bool has_folder = !owner.empty() && !is_builtin(owner);
  if (has_folder) return {.path = relative_path(owner, types_file)};
  std::error_code ignored;
  return {.path =
              to_utf8(is_builtin(types_file) ? types_file : std::filesystem::absolute(types_file, ignored))};
}

std::vector<TypeSource> sources_moved(std::vector<TypeSource> sources, const Path& from, const Path& to) {
  if (!from.empty() && from.parent_path() == to.parent_path()) return sources;
  for (TypeSource& source : sources) {
    if (source.json.empty()) {
      source.path = relative_path(to, resolve_path(from, source.path));
    } else if (Definition definition = definition_in(source); definition.contains("sprite")) {
      const Definition before = definition;
      // A lone value is a list of one to nlohmann_json too.
      for (Definition& sprite : definition["sprite"]) move_sprite(sprite, from, to);
      if (definition != before) source.json = canonical_json(text_of(definition)).value_or(source.json);
    }
  }
  return sources;
}

std::string source_title(const TypeSet& types, const TypeSource& source) {
  const auto type =
      std::ranges::find_if(types.own, [&](const TypeRef& each) { return defines(source, *each); });
  return type == types.own.end() ? source.path : (*type)->title;
}

Result<Level> with_type_source(Level level, const TypesHome& home, TypeSource source) {
  std::vector<TypeSource>& sources = level.types.sources;
  if (std::ranges::count(sources, source) == 0) sources.push_back(std::move(source));
  return read_again(level, home);
}

Result<Level> without_type_source(Level level, const TypesHome& home, std::size_t source) {
  level.types.sources.erase(level.types.sources.begin() + static_cast<std::ptrdiff_t>(source));
  const Result<TypeSet> left = read_types(level.types.sources, home);
  for (std::size_t i = 0; left && i < level.objects.size(); ++i) {
    const Object& object = level.objects[i];
    if (left->find(object.type->name) != nullptr) continue;
    return fail({.kind = "usage",
                 .cause = fmt::format("'{}' is still of the type '{}'", object.id, object.type->name)});
  }
  return read_again(level, home);
}

bool is_preset(const Level& level, const Type& type) {
  return std::ranges::any_of(level.types.sources,
                             [&](const TypeSource& source) { return defines(source, type); });
}

std::string name_from_title(std::string_view title) {
  std::string name = lower_case(trim(title));
  std::ranges::replace_if(
      name, [](char c) { return c == ' ' || c == '-'; }, '_');
  return name;
}

Result<Level> with_preset(const Level& level, const TypesHome& home, std::span<const std::size_t> objects,
                          const std::string& title) {
  const Object& first = level.objects[objects.front()];
  const std::string name = name_from_title(title);
  if (level.types.find(name) != nullptr)
    return fail({.kind = "usage", .cause = "there is a type of this name already"});
  Definition definition = {{"name", name}, {"title", trim(title)}, {"base", first.type->name}};
  take_defaults(definition, first);
  Result<Level> changed = with_type_source(level, home, {.json = text_of(definition)});
  if (!changed) return changed;
  for (const std::size_t i : objects) {
    Object& object = changed->objects.edit(i);
    object.retype(changed->types.own.back());
    for (const FieldDefinition& field : level.objects[i].type->fields)
      object.set(field.name, level.objects[i].value(field));
    if (object.sprite == first.sprite) object.sprite.clear();
  }
  return changed;
}

Result<Level> with_defaults_from(Level level, const TypesHome& home, std::size_t object) {
  const Object model = level.objects[object];
  level.objects.edit(object).sprite.clear();
  return with_preset_changed(std::move(level), home, *model.type,
                             [&](Definition& definition) { take_defaults(definition, model); });
}

Result<Level> with_preset_field(Level level, const TypesHome& home, const Type& preset,
                                const NewField& field) {
  Definition added = {{"name", name_from_title(field.label)},
                      {"kind", field_kind_names.at(static_cast<std::size_t>(field.kind))}};
  if (field.kind == FieldKind::choice) added["choices"] = field.choices;
  return with_preset_changed(std::move(level), home, preset,
                             [&](Definition& definition) { definition["fields"].push_back(added); });
}

}  // namespace waydown::editor
