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
  if (loaded->levels.size() > 1) {
    return misuse("a Tiled map holds one level; export each of the campaign's, such as " +
                      to_utf8(loaded->levels[0].path),
                  file);
  }
  return editor::export_level(loaded->levels[0].level, output).map([&](const Path& image) {
    fmt::print("Wrote {} and {}\n", printable(to_utf8(output)), printable(to_utf8(image)));
    return Exit::ok;
  });
}

}  // namespace

Command export_command() {
  return {.name = "export",
          .summary = "Write a level as a Tiled map, with its tileset image",
          .operands = {"FILE", "A level"},
          .options = {{"-o,--output", "OUT.tmj", "Where to write the map; the image goes beside it", true}},
          .run = run_export};
}

}  // namespace waydown::cli
