#include "core/import/side/side_file.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/level/campaign.hpp"
#include "core/level/types/definition_keys.hpp"
#include "core/level/types/type_file.hpp"

namespace waydown::import {
namespace {

constexpr std::string_view shared_side_name = "waydown.json";
constexpr auto side_sections = std::to_array<std::string_view>(
    {"format", "version", "$schema", "note", "types", "maps", "layout", "start", "goal", "health",
     "may_get_stuck", "layers", "tiles", "classes", "fields", "objects", "add", "accept"});

template <class T>
T value_at(JsonValue where, Result<T> parsed) {
  if (!parsed) where.refuse(parsed.error().cause);
  return std::move(*parsed);
}

std::vector<JsonValue> listed_under(JsonValue root, std::string_view name) {
  const auto value = root.find(name);
  return value ? one_or_more(*value) : std::vector<JsonValue>();
}

/// What depends on an object's type is judged when the rule meets one.
std::vector<JsonField> read_settings(JsonValue body, const TypeSet& types) {
  std::vector<JsonField> settings;
  if (body.is_string()) settings.push_back({"type", body});
  if (!body.is_string()) {
    for (const JsonField& setting : body.fields()) settings.push_back(setting);
  }
  std::erase_if(settings, [](const JsonField& setting) { return setting.name == "note"; });
  for (const auto& [name, value] : settings) {
    if (value.is_null()) continue;
    if (name == "type") read_meaning(value, NameKind::object_class, types);
    if (std::ranges::count(link_keys, name) == 0) continue;
    for (const JsonValue link : one_or_more(value)) value_at(link, parse_place(link.string()));
  }
  return settings;
}

void read_rules(JsonValue root, SideFile& side) {
  // What is added comes first, so that a rule can still change it.
  if (const auto added = root.find("add")) {
    for (const auto& [id, body] : added->fields()) {
      if (body.is_null()) continue;
      if (trim(id).empty()) body.refuse("an added object needs an id");
      body.at("type");
      Rule rule{{id, {{"@id", {comparable(id)}}}}, read_settings(body, side.types), id};
      if (const auto at = body.find("at")) rule.at = value_at(*at, parse_place(at->string()));
      std::erase_if(rule.settings, [](const JsonField& setting) { return setting.name == "at"; });
      side.rules.push_back(std::move(rule));
    }
  }
  if (const auto objects = root.find("objects")) {
    for (const auto& [selector, body] : objects->fields()) {
      if (!body.is_null())
        side.rules.push_back({value_at(body, parse_selector(selector)), read_settings(body, side.types)});
    }
  }
}

void read_sections(JsonValue root, SideFile& side) {
  if (side.json->format() == mapping_format) {
    root.check_format(mapping_format, 1);
  } else if (root.find("format")) {
    root.check_format(side_format, side_version);
  }
  // A mistyped section would leave every answer in it unheard.
  for (const auto& [name, value] : root.fields()) {
    if (std::ranges::count(side_sections, name) == 0)
      value.refuse(unknown_field_message(name, side_sections));
  }
  if (const auto types = root.find("types")) {
    if (Result<> read = read_type_sources(*types, to_utf8(side.path), side.types); !read)
      throw std::move(read.error());
  }
  for (const JsonValue map : listed_under(root, "maps"))
    side.maps.push_back(resolve_path(side.path, map.string()));
  if (const auto layout = root.find("layout"))
    side.layout = static_cast<Layout>(layout->choice(layout_names));
  for (const JsonValue at : listed_under(root, "start"))
    side.starts.push_back(value_at(at, parse_place(at.string())));
  for (const JsonValue at : listed_under(root, "goal"))
    side.goals.push_back(value_at(at, parse_place(at.string())));
  if (const auto health = root.find("health")) side.health = health->integer(1);
  if (const auto stuck = root.find("may_get_stuck")) side.may_get_stuck = stuck->boolean();
  for (const JsonValue id : listed_under(root, "accept")) side.accepted.insert(id.string());
  side.mapping = read_mapping(root, side.types);
  read_rules(root, side);
}

}  // namespace

Result<SideFile> parse_side_file(std::string bytes, const Path& file) {
  SideFile side{.path = file, .text = bytes, .shared = file.filename() == shared_side_name};
  if (trim(bytes).empty()) return SideFile{.path = file, .shared = side.shared};
  Result<JsonSource> json = JsonSource::parse(std::move(bytes), to_utf8(file));
  if (!json) return fail(json.error());
  side.json = std::make_shared<const JsonSource>(std::move(*json));
  return side.json->read([&](JsonValue root) { read_sections(root, side); }).map([&] { return side; });
}

Result<SideFile> load_side_file(const Path& file) {
  return read_file(file).and_then([&](const std::string& bytes) { return parse_side_file(bytes, file); });
}

std::vector<Path> side_file_places(const Path& map) {
  std::vector<Path> places = {Path(map).replace_extension(".waydown.json")};
  std::error_code code;
  Path folder = std::filesystem::absolute(map, code).lexically_normal().parent_path();
  for (; folder.has_relative_path(); folder = folder.parent_path()) {
    places.push_back(folder / shared_side_name);
    if (std::filesystem::exists(folder / ".git", code)) break;
  }
  return places;
}

Result<SideFile> find_side_file(const Path& map) {
  const std::vector<Path> places = side_file_places(map);
  for (const Path& place : places) {
    if (std::error_code code; std::filesystem::is_regular_file(place, code)) return load_side_file(place);
  }
  return SideFile{.path = places.front()};
}

}  // namespace waydown::import
