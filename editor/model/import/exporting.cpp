#include "editor/model/import/exporting.hpp"

#include <fmt/format.h>

#include <set>

#include "core/base/text.hpp"
#include "core/import/export.hpp"
#include "core/level/campaign.hpp"
#include "editor/art/render.hpp"
#include "editor/art/sprites.hpp"
#include "editor/model/workspace.hpp"

namespace waydown::editor {
namespace {

/// A floor tile and a wall tile side by side, as the editor draws them.
art::Image export_tileset_image(const LevelToExport& source) {
  constexpr int size = art::tile_pixels;
  const art::Image drawn =
      art::render({.width = 3, .height = 3, .rooms = {{"room", {0, 1, 3, 2}}}, .art = source.level.art},
                  {.tile_size = size, .sprite_folder = source.file.parent_path()});
  art::Image sheet(2 * size, size);
  for (int y = 0; y < size; ++y) {
    for (int x = 0; x < size; ++x) {
      sheet.at(x, y) = drawn.at(size + x, 2 * size + y);
      sheet.at(size + x, y) = drawn.at(x, y);
    }
  }
  return sheet;
}

Path image_beside(const Path& map) { return Path(map).replace_extension(".tiles.png"); }

Result<std::string> map_text(const LevelToExport& source, const Path& map) {
  Level level = source.level;
  std::set<std::string> files(level.types.files.begin(), level.types.files.end());
  for (TypeSource& types : level.types.sources) {
    if (types.path.empty()) continue;
    const Path file = resolve_path(source.file, types.path);
    std::erase_if(files,
                  [&](const std::string& read) { return real_path(to_path(read)) == real_path(file); });
    types.path = relative_path(map, file);
  }
  // A map has no campaign to take types from, so it names that one's files itself, and first.
  std::vector<TypeSource> inherited;
  for (const std::string& file : level.types.files) {
    if (files.erase(file) > 0) inherited.push_back({relative_path(map, to_path(file))});
  }
  level.types.sources.insert(level.types.sources.begin(), inherited.begin(), inherited.end());
  return import::tiled_map_text(
      level, {to_utf8(image_beside(map).filename()), art::tile_pixels, source.for_godot_3}, map);
}

Result<> write_map(const LevelToExport& source, const Path& map, const std::string& text) {
  return save_file(map, text).and_then(
      [&] { return art::save_png(image_beside(map), export_tileset_image(source)); });
}

Path numbered_map(const Path& folder, const LevelToExport& source, std::size_t index, std::size_t count) {
  std::string stem = source.file.empty() ? "level" : to_utf8(source.file.stem().stem());
  const std::string number =
      fmt::format("{:0{}}", index + 1, std::max<std::size_t>(2, std::to_string(count).size()));
  return folder /
         to_path((stem == number || stem.starts_with(number + "-") ? stem : number + "-" + stem) + ".tmj");
}

}  // namespace

Result<Path> export_level(const LevelToExport& level, const Path& map) {
  const std::string name = lower_case(to_utf8(map.filename()));
  const bool ours =
      name.ends_with(".level.json") || name.ends_with(".campaign.json") || name.ends_with("waydown.json");
  if (ours || !(name.ends_with(".tmj") || name.ends_with(".json"))) {
    return fail({.kind = "usage",
                 .cause = "an export is Tiled's JSON; give it a name that ends in .tmj",
                 .file = to_utf8(map)});
  }
  return map_text(level, map)
      .and_then([&](const std::string& text) { return write_map(level, map, text); })
      .map([&] { return image_beside(map); });
}

Result<std::vector<Path>> export_levels(const std::vector<LevelToExport>& levels, const Path& folder) {
  std::error_code code;
  std::filesystem::create_directories(folder, code);
  if (code)
    return fail(
        {.kind = "io", .cause = "cannot make the folder: " + code.message(), .file = to_utf8(folder)});
  std::vector<Path> maps;
  std::vector<std::string> texts;
  for (const LevelToExport& level : levels) {
    maps.push_back(numbered_map(folder, level, maps.size(), levels.size()));
    Result<std::string> text = map_text(level, maps.back());
    if (!text) text.error().file = to_utf8(level.file);
    if (!text) return fail(text.error());
    texts.push_back(std::move(*text));
  }
  for (std::size_t i = 0; i < maps.size(); ++i) {
    if (const Result<> written = write_map(levels[i], maps[i], texts[i]); !written)
      return fail(written.error());
  }
  return maps;
}

void choose_and_export_campaign(Workspace& workspace) {
  const auto chosen = [&workspace](const Path& folder) {
    std::vector<LevelToExport> levels;
    std::size_t in_the_way = 0;
    for (const ProjectLevel& level : workspace.project.levels()) {
      if (level.unreadable) return workspace.report(*level.unreadable);
      levels.push_back({level.document->committed(), level.document->path()});
      if (stamp_of(numbered_map(folder, levels.back(), levels.size() - 1, workspace.project.levels().size())))
        ++in_the_way;
    }
    const auto write = [&workspace, levels, folder] {
      const Result<std::vector<Path>> maps = export_levels(levels, folder);
      if (!maps) return workspace.report(maps.error());
      workspace.notify(Tone::success,
                       fmt::format("Exported {} into {}", count_of(maps->size(), "map"), to_utf8(folder)));
    };
    if (in_the_way == 0) return write();
    workspace.ask(
        {"Replace files?",
         fmt::format("The export would replace {} in {}.", count_of(in_the_way, "map"), to_utf8(folder)),
         {{"Replace", write, true}, {"Cancel"}}});
  };
  workspace.choose_file({.purpose = FileRequest::Purpose::folder,
                         .title = "Export the campaign into a folder",
                         .chosen = chosen});
}

void choose_and_export(Workspace& workspace) {
  const Path& file = workspace.project.document().path();
  const std::string stem = file.empty() ? "level" : to_utf8(file.stem().stem());
  const auto write = [&workspace](const Path& map) {
    const Document& document = workspace.project.document();
    const Result<Path> image = export_level({document.committed(), document.path()}, map);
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
