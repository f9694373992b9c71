#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/level/geometry.hpp"

namespace waydown::play {

struct CrawlLine {
  std::string source;  ///< id of the object that said it; empty for the game's own lines
  std::string text;
  int turn = 0;
  std::size_t level = 0;  ///< the level that the speaker belongs to: an earlier one for a ghost
  bool divider = false;   ///< stands between two announcers in the History

  bool operator==(const CrawlLine&) const = default;
};

/// Where play stands: the result of `waydown play`.
struct Outcome {
  bool won = false;  ///< the last level is won
  bool lost = false;
  int health = 0;
  std::size_t level = 0;
  int turns = 0;
  Tile player;
  std::map<std::string, int, std::less<>> keys;  ///< colours held, with counts above 0
  int treasures = 0;
  std::vector<CrawlLine> crawl;

  bool operator==(const Outcome&) const = default;
};

/// The document that `waydown play --json` prints, with no line break at its end.
std::string outcome_json(const Outcome& outcome);

}  // namespace waydown::play
