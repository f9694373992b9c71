#include "editor/model/import/exporting.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/import/export.hpp"
#include "editor/art/render.hpp"
#include "editor/art/sprites.hpp"
#include "editor/model/workspace.hpp"

namespace waydown::editor {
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

}  // namespace

Result<Path> export_level(const Level& level, const Path& map) {
  const std::string name = lower_case(to_utf8(map.filename()));
  const bool ours = name.ends_with(".level.json") || name.ends_with(".campaign.json");
  if (ours || !(name.ends_with(".tmj") || name.ends_with(".json"))) {
    return fail({.kind = "usage",
                 .cause = "an export is Tiled's JSON; give it a name that ends in .tmj",
                 .file = to_utf8(map)});
  }
  const Path image = Path(map).replace_extension(".tiles.png");
  return import::tiled_map_text(level, {to_utf8(image.filename()), art::tile_pixels}, map)
      .and_then([&](const std::string& text) { return save_file(map, text); })
      .and_then([&] { return art::save_png(image, export_tileset_image()); })
      .map([&] { return Path(image); });
}

void choose_and_export(Workspace& workspace) {
  const Path& file = workspace.project.document().path();
  const std::string stem = file.empty() ? "level" : to_utf8(file.stem().stem());
  const auto write = [&workspace](const Path& map) {
    const Result<Path> image = export_level(workspace.project.document().committed(), map);
    if (!image) return workspace.report(image.error());
    workspace.notify(Tone::success,
                     fmt::format("Exported {} and {}", to_utf8(map.filename()), to_utf8(image->filename())));
  };
  workspace.choose_file(
      {.purpose = FileRequest::Purpose::save,
       .title = "Export to Tiled",
       .endings = {".tmj"},
       .suggestion = (is_builtin(file) ? Path() : file.parent_path()) / to_path(stem + ".tmj"),
       .chosen = write});
}

}  // namespace waydown::editor
