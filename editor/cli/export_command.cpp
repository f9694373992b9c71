#include <fmt/core.h>

#include "core/base/text.hpp"
#include "core/import/export.hpp"
#include "core/level/campaign.hpp"
#include "editor/art/render.hpp"
#include "editor/art/sprites.hpp"
#include "editor/cli/command.hpp"

namespace waydown::cli {
namespace {

/// A floor tile and a wall tile side by side, as the editor draws them.
art::Image export_tileset_image() {
  constexpr int size = art::tile_pixels;
  const art::Image drawn =
      art::render({.width = 3, .height = 3, .rooms = {{"room", {0, 1, 3, 2}}}}, {.tile_size = size});
  art::Image sheet(2 * size, size);
  for (int y = 0; y < size; ++y) {
    for (int x = 0; x < size; ++x) {
      sheet.at(x, y) = drawn.at(size + x, 2 * size + y);
      sheet.at(size + x, y) = drawn.at(x, y);
    }
  }
  return sheet;
}

Result<Exit> run_export(const Arguments& arguments) {
  const Path file = to_path(arguments.operands.front());
  const Path output = to_path(*arguments.value("--output"));
  const auto misuse = [](std::string cause, const Path& about) {
    return fail({.kind = "usage", .cause = std::move(cause), .file = to_utf8(about)});
  };
  if (std::error_code ignored; std::filesystem::equivalent(file, output, ignored)) {
    return misuse("the map would replace the level", output);
  }
  if (const std::string ending = lower_case(to_utf8(output.extension()));
      ending != ".tmj" && ending != ".json") {
    return misuse("an export is Tiled's JSON, so its name ends in .tmj or .json", output);
  }
  const auto loaded = load_levels(file);
  if (!loaded) return fail(loaded.error());
  if (loaded->levels.size() > 1) {
    return misuse("a Tiled map holds one level; export each of the campaign's, such as " +
                      to_utf8(loaded->levels[0].path),
                  file);
  }
  const Path image = Path(output).replace_extension(".tiles.png");
  return import::tiled_map_text(loaded->levels[0].level, {to_utf8(image.filename()), art::tile_pixels})
      .and_then([&](const std::string& text) { return save_file(output, text); })
      .and_then([&] { return art::save_png(image, export_tileset_image()); })
      .map([&] {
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
