#include "core/import/reading.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "core/level/json_writer.hpp"

namespace waydown::import {
namespace {

std::vector<SourceLevel> read_any_format(Reading& reading) {
  std::string text = value_or_throw(reading.read(reading.file));
  if (!trim(text).starts_with('<')) {
    const JsonSource source =
        value_or_throw(JsonSource::parse(text, to_utf8(reading.file), limits::max_import_bytes));
    const JsonValue root = root_of(source);
    if (root.find("jsonVersion") || root.find("defs")) return read_ldtk(root, reading);
    if (root.find("layerInstances"))
      root.refuse("this is one level of an LDtk project; import the .ldtk file");
    if (source.format().starts_with("waydown-")) root.refuse("this is a Waydown file already; just open it");
    if (!root.find("layers")) root.refuse("this is neither a Tiled map nor an LDtk project");
  }
  std::vector<SourceLevel> levels;
  levels.push_back(read_tiled(std::move(text), reading));
  return levels;
}

}  // namespace

void Allowance::spend(std::size_t amount) {
  if (amount > limit_ - spent_) {
    throw Error{
        .kind = "limit",
        .cause = fmt::format("the import needs more than the limit of {} {}", with_commas(limit_), unit_),
        .file = to_utf8(file_)};
  }
  spent_ += amount;
}

Result<std::string> Reading::read(const Path& path) {
  Result<std::string> content = reader(path);
  if (!content) return content;
  bytes.spend(content->size());
  return decode_text(std::move(*content));
}

void Reading::admit(const SourceEntity& entity) {
  // An export holds a level's rooms and hallways as objects, besides as many others as a level may have.
  (entity.kind == "room" || entity.kind == "hallway" ? layout : entities).spend(1);
  fields.spend(entity.fields.size() + entity.looks.size());
  // Templates and layer names are copied into each object, so a small file could otherwise fill the memory.
  bytes.spend(entity.name.size() + entity.kind.size() + entity.layer.size());
  for (const SourceFields* list : {&entity.fields, &entity.looks}) {
    for (const SourceField& field : *list) bytes.spend(field.name.size() + 2 * field.json.size());
  }
}

JsonValue root_of(const JsonSource& source) {
  std::optional<JsonValue> top;
  source.read([&](JsonValue root) { top = root; });
  return *top;
}

SourceField json_field(std::string name, JsonValue value) {
  SourceField field{std::move(name), value.json()};
  const auto add_text = [&](JsonValue item) {
    if (item.is_null() || item.is_array() || item.is_object()) return;
    if (field.texts.size() == limits::max_import_fields) {
      value.refuse("more items than the limit of " + with_commas(limits::max_import_fields), "limit");
    }
    field.texts.push_back(item.is_string() ? item.string() : item.json());
  };
  add_text(value);
  if (!value.is_array()) return field;
  for (const JsonValue item : value.items()) add_text(item);
  return field;
}

SourceField text_field(std::string name, std::string text) {
  return {std::move(name), json_string(text), {std::move(text)}};
}

const SourceField* find_field(const SourceFields& fields, std::string_view name) {
  const auto found = std::ranges::find(fields, name, &SourceField::name);
  return found == fields.end() ? nullptr : &*found;
}

std::string fields_json(const SourceFields& fields) {
  std::string out;
  JsonWriter json(out);
  std::unordered_set<std::string> written;
  for (const SourceField& field : fields) {
    if (written.insert(json_string(field.name)).second) json.json(field.name, field.json);
  }
  json.close();
  return out;
}

Result<Source> read_source(const Path& file, const FileReader& reader) {
  try {
    Reading reading(file, reader);
    std::vector<SourceLevel> levels = read_any_format(reading);
    return Source{file, std::move(levels), reading.notes.take()};
  } catch (Error& error) {
    return fail(std::move(error));
  }
}

Result<Source> read_source(const Path& file) {
  return read_source(file, [&](const Path& path) -> Result<std::string> {
    // A map could name a device or a pipe, which would never end.
    if (std::error_code code; path != file && std::filesystem::is_other(path, code)) {
      return fail({.kind = "io", .cause = "cannot read: it is not a plain file", .file = to_utf8(path)});
    }
    return read_file(path, limits::max_import_bytes);
  });
}

}  // namespace waydown::import
