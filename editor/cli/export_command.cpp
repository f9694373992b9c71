#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/level/campaign.hpp"
#include "editor/cli/command.hpp"
#include "editor/model/import/exporting.hpp"

namespace waydown::cli {
namespace {

Result<Exit> run_export(const Arguments& arguments) {
  const Path file = to_path(arguments.operands.front());
  const Path output = to_path(*arguments.value("--output"));
  const auto misuse = [](std::string cause, const Path& about) {
    return fail({.kind = "usage", .cause = std::move(cause), .file = to_utf8(about)});
  };
  if (std::error_code ignored; std::filesystem::equivalent(file, output, ignored)) {
    return misuse("the map would replace the level", output);
  }
  const auto loaded = load_levels(file);
  if (!loaded) return fail(loaded.error());
  std::vector<editor::LevelToExport> levels;
  for (const LoadedLevel& level : loaded->levels)
    levels.push_back({level.level, level.path, arguments.has("--godot3")});
  const std::string ending = lower_case(to_utf8(output.extension()));
  if (loaded->campaign && ending != ".tmj" && ending != ".json") {
    return editor::export_levels(levels, output).map([](const std::vector<Path>& maps) {
      for (const Path& map : maps) fmt::print("Wrote {}\n", printable(to_utf8(map)));
      return Exit::ok;
    });
  }
  if (levels.size() > 1)
    return misuse("a Tiled map holds one level, so give -o a folder for a campaign", file);
  return editor::export_level(levels[0], output).map([&](const Path& image) {
    fmt::print("Wrote {} and {}\n", printable(to_utf8(output)), printable(to_utf8(image)));
    return Exit::ok;
  });
}

}  // namespace

Command export_command() {
  return {
      .name = "export",
      .summary = "Write a level or a campaign as Tiled maps, with their tileset images",
      .operands = {"FILE", "A level or campaign"},
      .options = {{"-o,--output", "OUT",
                   "The .tmj file for a level, or a folder for a campaign; images go beside the maps", true},
                  {"--godot3", "",
                   "Give rooms and hallways the class 'area', which Godot 3's importer needs"}},
      .run = run_export};
}

}  // namespace waydown::cli
