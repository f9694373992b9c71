#include <algorithm>
#include <cstdint>

#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "core/import/export.hpp"
#include "core/import/import.hpp"
#include "core/import/open_map.hpp"
#include "core/level/level_file.hpp"
#include "tests/fuzz/require.hpp"

using namespace waydown;
using fuzz::require;

namespace {

struct Part {
  Path name;
  std::string_view text;
};

/// The input is a folder: the map or world, and then each other file under a line "~~~ NAME".
std::vector<Part> parts_of(std::string_view input) {
  constexpr std::string_view separator = "\n~~~ ";
  std::vector<Part> parts = {{"map", input.substr(0, input.find(separator))}};
  for (std::size_t at = input.find(separator); at != input.npos; at = input.find(separator)) {
    input.remove_prefix(at + separator.size());
    const std::string_view part = input.substr(0, input.find(separator));
    const std::size_t name_end = std::min(part.find('\n'), part.size());
    parts.push_back({to_path(decode_text(std::string(part.substr(0, name_end)))), part.substr(name_end)});
  }
  return parts;
}

Result<std::string> text_of(const std::vector<Part>& parts, const Path& file) {
  const auto part = std::ranges::find(parts, file.filename(), &Part::name);
  if (part == parts.end()) return fail({.kind = "io", .cause = "no such file"});
  return std::string(trim(part->text));
}

Result<import::Source> read_parts(const std::vector<Part>& parts, std::vector<Path> more_maps = {}) {
  import::ReadOptions options{.reader = [&](const Path& file) { return text_of(parts, file); },
                              .more_maps = std::move(more_maps),
                              .pictures = true};
  for (const Part& part : parts) options.listed.push_back(part.name);
  return import::read_source("map", options);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::vector<Part> parts = parts_of({reinterpret_cast<const char*>(data), size});
  const import::SideFile side =
      text_of(parts, "side")
          .and_then([](const std::string& text) { return import::parse_side_file(text, fuzz::input_name); })
          .value_or(import::SideFile());
  const auto source = read_parts(parts, side.maps);
  if (!source) return 0;
  for (const import::SourceLevel& level : source->levels) {
    if (level.bounds.w > 1 << 10 || level.bounds.h > 1 << 10) return 0;  // larger ones are only slower
  }
  if (const auto opened = open_map(std::make_shared<const import::Source>(*source), side)) {
    for (const import::Dungeon& dungeon : opened->dungeons) {
      require(parse_level(level_text(dungeon.level), {}, side.types).has_value(),
              "a map makes a level that opens");
      for (const import::Assumption& assumption : dungeon.assumptions) {
        const auto edited =
            edited_side_file(side.text, assumption.answers[size % assumption.answers.size()].edits);
        require(edited && import::parse_side_file(*edited, fuzz::input_name), "an answer can be written");
      }
    }
  }
  const auto imported = import::convert(*source);
  if (!imported) return 0;
  require(!report_text(*imported, 3).empty(), "there is a report");
  for (const auto& [name, level, names_types] : imported->levels) {
    require(to_path(name).filename() == to_path(name), "a file stays in its folder");
    const auto saved = parse_level(level_text(level));
    require(saved.has_value(), "an imported level opens");
    if (level.width * level.height > 1 << 12) continue;
    const auto back = import::tiled_map_text(saved->level, {})
                          .and_then([](const std::string& text) {
                            return read_parts({{"map", text}});
                          })
                          .and_then([](const import::Source& map) { return import::convert(map); });
    require(back && back->levels[0].level == saved->level, "an export imports as the same level");
  }
  return 0;
}
