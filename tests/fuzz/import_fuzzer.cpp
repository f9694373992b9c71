#include <cstdint>

#include "core/import/export.hpp"
#include "core/import/import.hpp"
#include "core/import/open_map.hpp"
#include "core/level/level_file.hpp"
#include "tests/fuzz/require.hpp"

using namespace waydown;
using fuzz::require;

namespace {

constexpr std::string_view separator = "\n~~~\n";

/// The input is the map and then, after separators, its tileset, its template and its side file. No real file
/// is read.
Result<std::string> part_of(std::string_view input, const Path& file) {
  const int skipped = file == "map" ? 0 : file.extension() == ".tx" ? 2 : file == "side" ? 3 : 1;
  for (int i = 0; i < skipped; ++i) {
    const std::size_t at = input.find(separator);
    if (at == std::string_view::npos) return fail({.kind = "io", .cause = "no such file"});
    input.remove_prefix(at + separator.size());
  }
  return std::string(input.substr(0, input.find(separator)));
}

Result<import::Source> read_parts(std::string_view input) {
  return import::read_source(
      "map", {.reader = [&](const Path& file) { return part_of(input, file); }, .pictures = true});
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto source = read_parts({reinterpret_cast<const char*>(data), size});
  if (!source) return 0;
  for (const import::SourceLevel& level : source->levels) {
    if (level.bounds.w > 1 << 10 || level.bounds.h > 1 << 10) return 0;  // larger ones are only slower
  }
  const auto side =
      part_of({reinterpret_cast<const char*>(data), size}, "side").and_then([](const std::string& text) {
        // `types` would name real files.
        return text.find("types") == std::string::npos ? import::parse_side_file(text, "side")
                                                       : import::SideFile();
      });
  if (const auto opened =
          open_map(std::make_shared<const import::Source>(*source), side.value_or(import::SideFile()))) {
    for (const import::Dungeon& dungeon : opened->dungeons) {
      require(parse_level(level_text(dungeon.level)).has_value(), "a map makes a level that opens");
      for (const import::Assumption& assumption : dungeon.assumptions)
        require(edited_side_file("", assumption.answers.back().edits).has_value(),
                "an answer can be written");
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
    const auto back =
        import::tiled_map_text(saved->level, {}).and_then(read_parts).and_then([](const import::Source& map) {
          return import::convert(map);
        });
    require(back && back->levels[0].level == saved->level, "an export imports as the same level");
  }
  return 0;
}
