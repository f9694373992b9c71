// Reads a Tiled .world file.
#include <algorithm>
#include <iterator>
#include <regex>
#include <set>

#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "core/import/tiled/map.hpp"
#include "core/level/campaign.hpp"

namespace waydown::import {
namespace {

struct WorldEntry {
  Path file;
  Point at;
  JsonValue written;
};

double world_number(JsonValue owner, std::string_view name, double otherwise) {
  const auto value = owner.find(name);
  return value ? value->integer(-1'000'000'000, 1'000'000'000) : otherwise;
}

/// Reads a name for std::regex, which would otherwise backtrack for years on a pattern such as "(a+)*b".
struct MeteredLetter {
  using iterator_category = std::bidirectional_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char* at = nullptr;
  Allowance* reads = nullptr;

  reference operator*() const {
    reads->spend(1);
    return *at;
  }
  MeteredLetter& operator++() { return *this = {at + 1, reads}; }
  MeteredLetter& operator--() { return *this = {at - 1, reads}; }
  MeteredLetter operator++(int) { return {at++, reads}; }
  MeteredLetter operator--(int) { return {at--, reads}; }
  bool operator==(const MeteredLetter& other) const { return at == other.at; }
};

void add_matches(const Path& world, JsonValue pattern, const std::vector<Path>& files,
                 std::vector<WorldEntry>& entries) {
  const JsonValue written = pattern.at("regexp");
  constexpr std::size_t longest = 200;  // the library recurses on each character
  if (written.string().size() > longest) written.refuse("the pattern is longer than 200 characters", "limit");
  try {
    const std::regex expression(written.string());
    if (expression.mark_count() != 2) written.refuse("the pattern must capture two numbers, x and y");
    for (const Path& file : files) {
      const std::string name = to_utf8(file.filename());
      // Editors leave backups beside a map, whose names hold the map's own.
      const std::string ending = lower_case(to_utf8(file.extension()));
      const bool is_map = ending == ".tmx" || ending == ".tmj" || ending == ".json" || ending == ".xml";
      if (!is_map || name.ends_with(".waydown.json")) continue;
      Allowance reads(world, 1'000'000, "steps to try a pattern on a file's name");
      std::match_results<MeteredLetter> match;
      if (!std::regex_search(MeteredLetter{name.data(), &reads},
                             MeteredLetter{name.data() + name.size(), &reads}, match, expression))
        continue;
      const auto place = [&](int group, const char* multiplier, const char* offset) {
        const double number =
            std::clamp(parse_number(match.str(group)).value_or(0), -longest_length, longest_length);
        return number * world_number(pattern, multiplier, 1) + world_number(pattern, offset, 0);
      };
      entries.push_back(
          {file, {place(1, "multiplierX", "offsetX"), place(2, "multiplierY", "offsetY")}, written});
    }
  } catch (const std::regex_error& error) {
    written.refuse(std::string("the pattern is not a regular expression: ") + lower_case(error.what()));
  }
}

}  // namespace

std::vector<SourceLevel> TiledProject::read_world(JsonValue world) {
  std::vector<WorldEntry> entries;
  if (const auto maps = world.find("maps")) {
    for (const JsonValue map : maps->items()) {
      entries.push_back({resolve_path(reading.file, map.at("fileName").string()),
                         {world_number(map, "x", 0), world_number(map, "y", 0)},
                         map});
    }
  }
  if (const auto patterns = world.find("patterns")) {
    const Path folder = reading.file.parent_path();
    reading.inputs.push_back(folder.empty() ? "." : folder);
    const std::vector<Path> files = reading.list(folder);
    for (const JsonValue pattern : patterns->items()) add_matches(reading.file, pattern, files, entries);
  }
  std::set<Path> seen;
  std::erase_if(entries,
                [&](const WorldEntry& entry) { return !seen.insert(entry.file.lexically_normal()).second; });
  if (entries.empty()) world.refuse("the world lists no maps, and no file matches its patterns");
  if (entries.size() > limits::max_campaign_levels)
    world.refuse("more maps than the limit of " + with_commas(limits::max_campaign_levels), "limit");

  std::vector<SourceLevel> levels;
  for (const WorldEntry& entry : entries) {
    reading.progress(levels.size(), entries.size());
    Result<std::string> text = reading.read(entry.file);
    if (!text) entry.written.refuse(describe(text.error()), text.error().kind);
    reading.notes.begin_level(to_utf8(entry.file.stem()));
    levels.push_back(read_map(entry.file, std::move(*text)));
    levels.back().place = {.at = entry.at};
  }
  return levels;
}

}  // namespace waydown::import
