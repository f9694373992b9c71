#pragma once

#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/import/mapping.hpp"
#include "core/import/side/selector.hpp"

// All that Waydown needs to know beyond a map. docs/maps.md has the format.
namespace waydown::import {

inline constexpr std::string_view side_format = "waydown-side-file";
inline constexpr int side_version = 1;

/// How the maps make dungeons.
enum class Layout {
  file,      ///< each world of the file is one, and each map that has no place in a world
  edges,     ///< all are one, and those of a world meet at their edges
  warps,     ///< all are one, and only warps lead between them
  separate,  ///< each is one
};
inline constexpr std::array<std::string_view, 4> layout_names = {"file", "edges", "warps", "separate"};

/// The keys of a rule whose value picks other objects.
inline constexpr auto link_keys =
    std::to_array<std::string_view>({"targets", "sources", "all_sources", "warp", "warp_past"});

struct Rule {
  Selector selector;
  std::vector<JsonField> settings;  ///< values of SideFile::json; null takes back an earlier rule's
  /// Of an object that the map does not have. The selector then picks just that object.
  std::string added_id;
  std::optional<Place> at;
};

struct SideFile {
  Path path;         ///< where it is, or would be written
  std::string text;  ///< empty while there is none
  std::shared_ptr<const JsonSource> json;
  bool shared = false;  ///< it serves a whole folder, so an entry may be for some other map

  TypeSet types;
  std::vector<Path> maps;
  Layout layout = Layout::file;
  std::vector<Place> starts;
  std::vector<Place> goals;
  Mapping mapping;
  std::vector<Rule> rules;
  int health = default_health;
  bool may_get_stuck = false;
  std::set<std::string> accepted;  ///< ids of assumptions
};

/// It also reads the corrections that an import wrote.
Result<SideFile> parse_side_file(std::string bytes, const Path& file);
Result<SideFile> load_side_file(const Path& file);

/// Where a map's side file may be, the nearest first: NAME.waydown.json beside it, then waydown.json in its
/// folder and in each one above, up to the top of its repository.
std::vector<Path> side_file_places(const Path& map);
/// The first of those that exists; else an empty one for the first place.
Result<SideFile> find_side_file(const Path& map);

}  // namespace waydown::import
