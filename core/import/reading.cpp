#include "core/import/reading.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "core/import/tiled/map.hpp"

namespace waydown::import {
namespace {

void read_any_format(Reading& reading, Source& source) {
  std::string text = value_or_throw(reading.read(reading.file));
  std::optional<JsonSource> json;
  std::optional<JsonValue> world;
  if (!trim(text).starts_with('<')) {
    json = value_or_throw(JsonSource::parse(text, to_utf8(reading.file), limits::max_import_bytes));
    const JsonValue root = root_of(*json);
    if (root.find("jsonVersion") || root.find("defs")) return read_ldtk(root, reading, source);
    if (root.find("layerInstances"))
      root.refuse("this is one level of an LDtk project; import the .ldtk file");
    if (json->format().starts_with("waydown-")) root.refuse("this is a Waydown file already; just open it");
    if (root.find("maps") || root.find("patterns")) world = root;
    if (!world && !root.find("layers")) root.refuse("this is neither a Tiled map nor an LDtk project");
  }
  TiledProject project(reading);
  source.worlds = {to_utf8(reading.file.stem())};
  if (world) {
    source.levels = project.read_world(*world);
  } else {
    source.levels.push_back(project.read_map(reading.file, std::move(text)));
  }
  std::set<Path> seen;
  for (const SourceLevel& level : source.levels) seen.insert(level.file.lexically_normal());
  for (const Path& file : reading.options.more_maps) {
    if (!seen.insert(file.lexically_normal()).second) continue;
    reading.progress(source.levels.size(), reading.options.more_maps.size() + 1);
    reading.notes.begin_level(to_utf8(file.stem()));
    source.levels.push_back(project.read_map(file, value_or_throw(reading.read(file))));
  }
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
  inputs.push_back(path);
  // A map could name a device or a pipe, which would never end.
  if (std::error_code code; !options.reader && path != file && std::filesystem::is_other(path, code))
    return fail({.kind = "io", .cause = "cannot read: it is not a plain file", .file = to_utf8(path)});
  Result<std::string> content =
      options.reader ? options.reader(path) : read_file(path, limits::max_import_bytes);
  if (!content) return content;
  bytes.spend(content->size());
  return decode_text(std::move(*content));
}

std::vector<Path> Reading::list(const Path& folder) const {
  std::vector<Path> files;
  if (options.reader) {
    for (const Path& name : options.listed) files.push_back(folder / name);
    return files;
  }
  std::error_code code;
  for (std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, code), end;
       !code && entry != end; entry.increment(code))
    files.push_back(folder / entry->path().filename());
  std::ranges::sort(files);
  return files;
}

void Reading::progress(std::size_t done, std::size_t maps) const {
  if (options.go_on && !options.go_on(done, maps))
    throw Error{.kind = "cancelled", .cause = "the reading was stopped", .file = to_utf8(file)};
}

// Templates, classes and layer names are copied into each object, so a small file could otherwise fill the
// memory.
void Reading::admit(const SourceFields& copied) {
  fields.spend(copied.size());
  for (const SourceField& field : copied) {
    bytes.spend(field.name.size() + 2 * field.json.size());
    admit(field.members);
  }
}

void Reading::admit(const SourceEntity& entity) {
  // An export holds a level's rooms and hallways as objects, besides as many others as a level may have.
  (entity.kind == "room" || entity.kind == "hallway" || entity.kind == "area" ? layout : entities).spend(1);
  bytes.spend(entity.name.size() + entity.kind.size() + entity.layer.size() + entity.group.size() +
              entity.layer_words.size() + entity.outline.size() * sizeof(Point) +
              entity.solid_parts.size() * sizeof(Box));
  admit(entity.fields);
  admit(entity.looks);
}

JsonValue root_of(const JsonSource& source) {
  std::optional<JsonValue> top;
  source.read([&](JsonValue root) { top = root; });
  return *top;
}

std::optional<std::uint32_t> parse_color(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  std::uint32_t color = 0;
  const char* end = text.data() + text.size();
  if ((text.size() != 6 && text.size() != 8) || std::from_chars(text.data(), end, color, 16).ptr != end)
    return std::nullopt;
  return color & 0xFFFFFF;
}

Result<Source> read_source(const Path& file, const ReadOptions& options) {
  Reading reading(file, options);
  Source source{file};
  try {
    read_any_format(reading, source);
  } catch (Error& error) {
    return fail(std::move(error));
  }
  source.notes = reading.notes.take();
  source.inputs = std::move(reading.inputs);
  return source;
}

}  // namespace waydown::import
