#pragma once

#include <functional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/level/json_source.hpp"
#include "core/level/level_file.hpp"
#include "core/play/game.hpp"
#include "tests/support/files.hpp"

namespace waydown::test {

template <class T>
T or_throw(Result<T> result) {
  if (!result) throw std::runtime_error(describe(result.error()));
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

/// Calls `check` for each line of the shared cases of one version of the format, and counts them.
inline int for_each_case(const std::function<void(const Level& level, JsonValue line)>& check,
                         int version = 1) {
  std::istringstream lines(contents(
      source_path(version == 1 ? "tests/data/levels/cases.jsonl" : "tests/data/levels/cases-2.jsonl")));
  int count = 0;
  for (std::string line; std::getline(lines, line); ++count) {
    const JsonSource source = or_throw(JsonSource::parse(line));
    or_throw(source.read(
        [&](JsonValue root) { check(or_throw(parse_level(root.at("level").json())).level, root); }));
  }
  return count;
}

/// A level of the given rows, with the start at 0,0 and `objects`, a list of JSON objects without its
/// brackets. `types` is such a list of definitions.
inline Level level_of(const std::vector<std::string>& rows, const std::string& objects,
                      const std::string& types = {}) {
  Level level = or_throw(parse_level(R"({"format": "waydown-level", "version": 2, "width": 1, "height": 1,
      "types": [)" + types + R"(], "objects": [{"id": "start", "type": "start", "x": 0, "y": 0}, )" +
                                     objects + "]}"))
                    .level;
  level.width = static_cast<int>(rows.front().size());
  level.height = static_cast<int>(rows.size());
  for (const std::string& row : rows) level.tiles.push_back(row);
  return level;
}

inline play::Game played(play::Setup setup, std::string_view moves) {
  play::Game game = or_throw(play::Game::start(std::move(setup)));
  game.play(moves);
  return game;
}

inline play::Game played(const Level& level, std::string_view moves) {
  return played({.levels = {level}}, moves);
}

}  // namespace waydown::test
