#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/import/open_map.hpp"
#include "core/level/campaign.hpp"
#include "editor/cli/command.hpp"

// How the commands take another editor's map in place of a level.
namespace waydown::cli {

/// `options`, then --start, --goal and --level.
std::vector<Option> with_map_options(std::vector<Option> options);

struct LevelsOrMap : LoadedLevels {
  std::shared_ptr<const import::OpenMap> map;    ///< null for Waydown's own files
  std::vector<const import::Dungeon*> dungeons;  ///< for each level, null likewise
};

enum class Pictures { no, yes };
/// A long reading shows its progress on standard error.
Result<LevelsOrMap> load_levels_or_map(const Path& file, const Arguments& arguments = {},
                                       Pictures pictures = Pictures::no);

/// Writes the level that a map makes as a level file, and returns that.
Result<LoadedLevel> save_copy_of_map(const LoadedLevel& level, const Path& file);

/// The file's name, and the level's too if that is another.
std::string map_title(const std::string& file, const import::Dungeon& dungeon);
/// The finding in the terms of the map: its tiles, and how to name a start.
Problem in_map_terms(Problem finding, const import::Dungeon& dungeon);
/// "world.ldtk: map cave, layer Things, tile 3,4", as far as that is known.
std::string map_place_text(const std::string& file, const import::Dungeon& dungeon, const Problem& finding);
/// A line for each assumption, and one on how to settle them.
std::string assumptions_text(const std::string& file, const import::Dungeon& dungeon);
/// "proved, assuming the 2 things above"
std::string qualified_verdict(std::string verdict, const import::Dungeon& dungeon);

/// These give fields for a finding and for a level's report, each with a comma in front.
std::string map_finding_json(const import::Dungeon& dungeon, const Problem& finding);
std::string map_report_json(const import::Dungeon* dungeon);

}  // namespace waydown::cli
