#include "core/import/open_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/text.hpp"
#include "core/import/convert/conversion.hpp"

namespace waydown::import {
namespace {

/// An entry that no longer matches leaves what it was about to a guess.
void doubt_unused_entries(const Job& job, std::vector<Dungeon>& dungeons) {
  const auto doubt = [&](const std::string& section, const std::string& name, bool removable) {
    Assumption assumption{.kind = "unused-entry",
                          .id = fmt::format("unused-entry: {} {}", section, name),
                          .text = fmt::format("that '{}' under {} in {} is meant to match nothing", name,
                                              section, to_utf8(job.side.path.filename()))};
    if (job.side.accepted.contains(assumption.id)) return;
    assumption.answers = {acceptance(assumption.id)};
    if (removable) assumption.answers.push_back({"Remove the entry", {{{section, name}}}});
    dungeons.front().assumptions.push_back(std::move(assumption));
  };
  for (const auto& [kind, name] : job.guesser.unused_answers())
    doubt(std::string(section_of(kind)), name, true);
  for (const Rule& rule : job.side.rules) {
    if (!job.used.contains(&rule)) doubt(rule.added_id.empty() ? "objects" : "add", rule.selector.text, true);
  }
  for (const auto& [section, places] :
       {std::pair("start", &job.side.starts), std::pair("goal", &job.side.goals)}) {
    for (const Place& place : *places) {
      if (!job.used.contains(&place)) doubt(section, place.text, false);
    }
  }
}

}  // namespace

bool has_map_ending(const Path& file) {
  const std::string ending = lower_case(to_utf8(file.extension()));
  return ending == ".tmx" || ending == ".tmj" || ending == ".ldtk" || ending == ".world";
}

bool is_map_file(const Path& file) {
  if (has_map_ending(file)) return true;
  // Only a plain file can be read twice.
  std::error_code code;
  if (!std::filesystem::is_regular_file(file, code) ||
      lower_case(to_utf8(file.stem().extension())) == ".level")
    return false;
  const Result<JsonSource> source = JsonSource::load(file);
  bool foreign = false;
  const auto look = [&](JsonValue root) { foreign = root.find("tilewidth") || root.find("jsonVersion"); };
  return source && source->format().empty() && source->read(look) && foreign;
}

std::string tile_kind_at(const OpenMap& map, const Dungeon& dungeon, Tile tile) {
  const std::optional<MapSpot> spot = dungeon.spot_of(tile);
  if (!spot) return {};
  const SourceLevel& level = map.source->levels[spot->map->source];
  const auto is_ignored = [&](const SourceGrid& grid) {
    return std::ranges::any_of(map.guesses, [&](const Guess& guess) {
      return guess.kind == NameKind::layer && guess.name == grid.name && guess.meaning == "ignore";
    });
  };
  for (std::size_t i = 0; i < level.grids.size(); ++i) {
    const SourceGrid& grid = level.grids[map.source->top_layer_first ? i : level.grids.size() - 1 - i];
    if (is_ignored(grid)) continue;
    const auto cell_of = [](double pixels, double size) {
      return static_cast<int>(std::clamp(std::floor(pixels / size), -1e9, 1e9));
    };
    const Tile cell{cell_of(spot->pixel.x + dungeon.tile_size.x / 2 - grid.offset.x, grid.cell.x),
                    cell_of(spot->pixel.y + dungeon.tile_size.y / 2 - grid.offset.y, grid.cell.y)};
    for (const auto& [area, cells, flips] : grid.patches) {
      const std::uint16_t kind =
          area.contains(cell) ? cells[(cell.y - area.y) * area.w + cell.x - area.x] : 0;
      if (kind != 0) return level.tile_kinds[kind].id;
    }
  }
  return {};
}

Result<OpenMap> open_map(const Path& file, const OpenOptions& options) {
  Result<SideFile> side = find_side_file(file);
  if (!side) return fail(side.error());
  Result<Source> source =
      read_source(file, {.more_maps = side->maps, .pictures = options.pictures, .go_on = options.go_on});
  if (!source) return fail(source.error());
  return open_map(std::make_shared<const Source>(std::move(*source)), std::move(*side), options);
}

Result<OpenMap> open_map(std::shared_ptr<const Source> source, SideFile side, const OpenOptions& options) {
  OpenMap opened{source->file, std::move(side), std::move(source)};
  if (options.start) opened.side.starts = {*options.start};
  if (options.goal) opened.side.goals = {*options.goal};
  Job job(*opened.source, opened.side, Purpose::in_place);
  try {
    for (const std::vector<std::size_t>& maps : group_maps(job))
      opened.dungeons.push_back(convert_maps(job, maps));
  } catch (Error& error) {
    if (error.file.empty()) error.file = to_utf8(opened.file);
    return fail(std::move(error));
  }
  for (const auto& [given, places] :
       {std::pair(&options.start, &opened.side.starts), std::pair(&options.goal, &opened.side.goals)}) {
    if (!*given || job.used.contains(&places->front())) continue;
    return fail({.kind = "usage",
                 .cause = fmt::format("the {} '{}' is neither an object nor a tile of the map",
                                      given == &options.start ? "start" : "goal", (*given)->text),
                 .file = to_utf8(opened.file)});
  }
  if (!opened.side.shared) doubt_unused_entries(job, opened.dungeons);
  opened.guesses = job.guesser.guesses();
  opened.inputs = opened.source->inputs;
  std::ranges::copy(side_file_places(opened.file), std::back_inserter(opened.inputs));
  std::ranges::transform(opened.side.types.files, std::back_inserter(opened.inputs), to_path);
  return opened;
}

}  // namespace waydown::import
