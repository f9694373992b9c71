#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "core/level/level_file.hpp"
#include "editor/art/render.hpp"
#include "editor/art/sprites.hpp"
#include "editor/cli/graph_output.hpp"
#include "editor/cli/maps.hpp"

namespace waydown::cli {
namespace {

constexpr int largest_tile_size = 128;
/// The longest side of a picture, and of one whose tile size was left to us.
constexpr int longest_picture = 16384;
constexpr int longest_usual_picture = 4096;

Result<int> tile_size_for(const Level& level, const std::optional<std::string>& asked) {
  const int tiles = std::max({1, level.width, level.height});
  if (!asked) {
    int size = art::RenderOptions().tile_size;
    while (size > 1 && size * tiles > longest_usual_picture) size /= 2;
    return size;
  }
  const int most = std::min(largest_tile_size, longest_picture / tiles);
  int size = 0;
  const char* end = asked->data() + asked->size();
  if (std::from_chars(asked->data(), end, size).ptr != end || size < 1 || size > most) {
    return fail(
        {.kind = "usage",
         .cause = fmt::format("--tile-size must be from 1 to {} for this level, not '{}'", most, *asked)});
  }
  return size;
}

Result<LevelFile> level_to_render(const Path& file, const Arguments& arguments) {
  Result<LevelFile> ours = import::has_map_ending(file) ? fail({}) : load_level(file);
  if (ours || !import::is_map_file(file)) return ours;
  return load_levels_or_map(file, arguments, Pictures::yes).map([&](const LevelsOrMap& loaded) -> LevelFile {
    if (loaded.levels.size() > 1)
      print_error(
          {.cause = "note: this is the first of its levels; --level draws another", .file = to_utf8(file)});
    return loaded.levels.front();
  });
}

Result<Exit> run_render(const Arguments& arguments) {
  const Path file = to_path(arguments.operands.front());
  const Path output = to_path(*arguments.value("--output"));
  if (std::error_code ignored; std::filesystem::equivalent(file, output, ignored)) {
    return fail({.kind = "usage", .cause = "the picture would replace the level", .file = to_utf8(output)});
  }
  const Result<LevelFile> loaded = level_to_render(file, arguments);
  if (!loaded) return fail(loaded.error());
  if (const auto& maps = loaded->level.map_art) {
    for (const auto& sheet : maps->sheets) {
      if (std::error_code ignored; std::filesystem::equivalent(sheet->file, output, ignored))
        return fail({.kind = "usage",
                     .cause = "the picture would replace one of the map's images",
                     .file = to_utf8(output)});
    }
  }
  if (arguments.has("--graph"))
    return write_lock_graph(loaded->level, file, output).map([] { return Exit::ok; });
  const Result<int> tile_size = tile_size_for(loaded->level, arguments.value("--tile-size"));
  if (!tile_size) return fail(tile_size.error());

  for (const Problem& problem : art::sprite_problems(loaded->level, file.parent_path())) {
    print_error({.cause = "warning: " + problem.message, .file = to_utf8(file)});
  }
  const art::Image image =
      art::render(loaded->level, {*tile_size, !arguments.has("--no-wires"), file.parent_path()});
  return art::save_png(output, image).map([] { return Exit::ok; });
}

}  // namespace

Command render_command() {
  return {.name = "render",
          .summary = "Draw a level as a PNG picture",
          .operands = {"FILE", "A level, or a Tiled or LDtk map"},
          .options = with_map_options(
              {{"-o,--output", "OUT.png", "Where to write the picture", true},
               {"--tile-size", "PIXELS", "The size of a tile (32, or less for a large level)"},
               {"--no-wires", "", "Leave out the wires between objects"},
               {"--graph", "", "Draw the lock-and-key graph instead; as Graphviz text if OUT ends in .dot"}}),
          .run = run_render};
}

}  // namespace waydown::cli
