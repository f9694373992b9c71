#include "editor/cli/maps.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <cstdio>

#include "core/base/system.hpp"
#include "core/base/text.hpp"
#include "core/level/json_writer.hpp"

namespace waydown::cli {
namespace {

Result<std::optional<import::Place>> place_option(const Arguments& arguments, const char* option) {
  const std::optional<std::string> text = arguments.value(option);
  if (!text) return std::nullopt;
  const Result<import::Place> place = import::parse_place(*text);
  if (!place) return fail({.kind = "usage", .cause = fmt::format("{}: {}", option, place.error().cause)});
  return *place;
}

Result<import::OpenMap> open_with_progress(const Path& file, const Arguments& arguments, Pictures pictures) {
  using Clock = std::chrono::steady_clock;
  const auto start = place_option(arguments, "--start");
  const auto goal = place_option(arguments, "--goal");
  if (!start || !goal) return fail(start ? goal.error() : start.error());
  const bool on_terminal = system::stderr_is_terminal();
  const std::chrono::milliseconds pause(on_terminal ? 250 : 5000);
  bool shown = false;
  const auto go_on = [&, last = Clock::now()](std::size_t done, std::size_t maps) mutable {
    if (Clock::now() - last >= pause) {
      last = Clock::now();
      shown = true;
      fmt::print(stderr, "{}read {} of {} maps{}", on_terminal ? "\r\x1b[K" : "", done, maps,
                 on_terminal ? "" : "\n");
    }
    return !system::interrupted();
  };
  Result<import::OpenMap> opened = import::open_map(file, {*start, *goal, pictures == Pictures::yes, go_on});
  if (shown && on_terminal) std::fputs("\r\x1b[K", stderr);
  return opened;
}

std::string where_json(const import::Dungeon& dungeon, const std::string& object, std::optional<Tile> at,
                       std::string layer) {
  std::string reference;
  if (const auto origin = dungeon.origins.find(object); origin != dungeon.origins.end()) {
    at = origin->second.at;
    layer = origin->second.layer;
    reference = origin->second.reference;
  }
  const std::optional<import::MapSpot> spot = at ? dungeon.spot_of(*at) : std::nullopt;
  if (!spot) return "null";
  std::string out;
  JsonWriter json(out);
  json.text("file", to_utf8(spot->map->file));
  json.text("map", spot->map->name);
  json.json("layer", layer.empty() ? "null" : json_string(layer));
  json.json("id", reference.empty() ? "null" : json_string(reference));
  json.json("tile", fmt::format("[{}, {}]", spot->tile.x, spot->tile.y));
  json.json("pixel", fmt::format("[{}, {}]", spot->pixel.x, spot->pixel.y));
  json.close();
  return out;
}

std::string first_object(const import::Assumption& assumption) {
  return assumption.objects.empty() ? "" : assumption.objects[0];
}

}  // namespace

std::vector<Option> with_map_options(std::vector<Option> options) {
  options.insert(options.end(),
                 {{"--start", "PLACE",
                   "In a map: where the player starts, as an object (Door#3) or a tile (4,7 or cave/4,7)"},
                  {"--goal", "PLACE", "In a map: what wins, likewise"},
                  {"--level", "NAME", "In a map that makes several levels: only this one"}});
  return options;
}

Result<LevelsOrMap> load_levels_or_map(const Path& file, const Arguments& arguments, Pictures pictures) {
  const auto misuse = [&](std::string cause) {
    return fail({.kind = "usage", .cause = std::move(cause), .file = to_utf8(file)});
  };
  // Ours first, so that a large level is not read twice.
  Result<LoadedLevels> ours = import::has_map_ending(file) ? fail({}) : load_levels(file);
  if (ours) {
    for (const Option& option : with_map_options({})) {
      if (arguments.has(option.names))
        return misuse(option.names + " is for Tiled and LDtk maps, and this is none");
    }
    const std::size_t count = ours->levels.size();
    return LevelsOrMap{std::move(*ours), nullptr, std::vector<const import::Dungeon*>(count)};
  }
  if (!import::is_map_file(file)) return fail(ours.error());
  Result<import::OpenMap> opened = open_with_progress(file, arguments, pictures);
  if (!opened) return fail(opened.error());
  LevelsOrMap loaded{.map = std::make_shared<const import::OpenMap>(std::move(*opened))};
  const std::optional<std::string> only = arguments.value("--level");
  std::vector<std::string_view> names;
  for (const import::Dungeon& dungeon : loaded.map->dungeons) {
    names.emplace_back(dungeon.level.name);
    if (only && lower_case(*only) != lower_case(dungeon.level.name)) continue;
    loaded.levels.push_back({{dungeon.level}, file});
    loaded.dungeons.push_back(&dungeon);
  }
  if (!loaded.levels.empty()) return loaded;
  constexpr std::size_t most_named = 12;
  names.resize(std::min(names.size(), most_named));
  return misuse(fmt::format("no level is called '{}'; there are {}", *only, fmt::join(names, ", ")));
}

Result<LoadedLevel> save_copy_of_map(const LoadedLevel& level, const Path& file) {
  LoadedLevel copy{{level.level}, file};
  copy.level.map_art.reset();
  auto read = copy.level.types.files.begin();
  for (TypeSource& types : copy.level.types.sources) {
    if (!types.path.empty() && read != copy.level.types.files.end())
      types.path = relative_path(file, to_path(*read++));
  }
  // Only an earlier copy may be replaced.
  copy.level.unknown.push_back({"props", R"({"copy_of_map": true})"});
  if (const Result<std::string> there = read_file(file);
      there && there->find("\"copy_of_map\"") == std::string::npos)
    return fail({.kind = "usage",
                 .cause = "the witnesses' copy of the map would replace this file",
                 .file = to_utf8(file)});
  std::error_code ignored;  // saving says what is wrong with the folder
  std::filesystem::create_directories(file.parent_path(), ignored);
  return save_file(file, level_text(copy.level)).map([&] { return copy; });
}

std::string map_title(const std::string& file, const import::Dungeon& dungeon) {
  return dungeon.level.name == to_utf8(to_path(file).stem()) ? file : file + ": " + dungeon.level.name;
}

Problem in_map_terms(Problem finding, const import::Dungeon& dungeon) {
  finding.message = finding.kind == "no-start"
                        ? "the level has no start; name one with --start, or under \"start\" in the side file"
                        : dungeon.in_map_terms(finding.message);
  return finding;
}

std::string map_place_text(const std::string& file, const import::Dungeon& dungeon, const Problem& finding) {
  const std::string place = dungeon.whereabouts(finding.object, finding.at);
  return place.empty() ? printable(map_title(file, dungeon)) : file + ": " + printable(place);
}

std::string assumptions_text(const std::string& file, const import::Dungeon& dungeon) {
  std::string text;
  for (const import::Assumption& assumption : dungeon.assumptions) {
    const std::string place = dungeon.whereabouts(first_object(assumption), assumption.at, assumption.layer);
    const std::size_t count = assumption.objects.size();
    text += fmt::format("{}{}: assuming {}{} [{}]\n", file, place.empty() ? "" : ": " + printable(place),
                        printable(assumption.text),
                        count > 1 ? fmt::format(" ({})", count_of(count, "object")) : "",
                        printable(assumption.id));
  }
  if (text.empty()) return text;
  return text + file +
         ": note: settle these in the editor, or list the right ones under \"accept\" in the side file\n";
}

std::string qualified_verdict(std::string verdict, const import::Dungeon& dungeon) {
  if (!dungeon.has_goal && verdict == "proved") verdict = "searched, with no goal to prove";
  const std::vector<import::Assumption>& all = dungeon.assumptions;
  if (all.empty()) return verdict;
  return verdict + ", assuming " +
         (all.size() == 1 ? printable(all[0].text) : fmt::format("the {} things above", all.size()));
}

std::string map_finding_json(const import::Dungeon& dungeon, const Problem& finding) {
  return ", \"where\": " + where_json(dungeon, finding.object, finding.at, "");
}

std::string map_report_json(const import::Dungeon* dungeon) {
  std::string out = R"(, "assumptions": [)";
  if (dungeon == nullptr) return out + "]";
  for (const import::Assumption& assumption : dungeon->assumptions) {
    JsonWriter json(out += out.back() == '[' ? "\n  " : ",\n  ");
    json.text("kind", assumption.kind);
    json.text("id", assumption.id);
    json.text("message", "assuming " + assumption.text);
    json.list("objects", assumption.objects, append_json_string);
    json.json("where", where_json(*dungeon, first_object(assumption), assumption.at, assumption.layer));
    json.close();
  }
  std::vector<std::string> maps;
  for (const import::PlacedMap& map : dungeon->maps) {
    maps.push_back(fmt::format(R"({{"name": {}, "x": {}, "y": {}, "w": {}, "h": {}}})", json_string(map.name),
                               map.area.x, map.area.y, map.area.w, map.area.h));
  }
  return out + fmt::format(R"(], "name": {}, "has_goal": {}, "maps": [{}])", json_string(dungeon->level.name),
                           dungeon->has_goal, fmt::join(maps, ", "));
}

}  // namespace waydown::cli
