#include "core/play/outcome_text.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"

namespace waydown::play {

std::string tile_json(Tile tile) { return fmt::format("[{}, {}]", tile.x, tile.y); }

std::string keys_json(const std::map<std::string, int, std::less<>>& keys) {
  std::string fields;
  for (const auto& [color, count] : keys) {
    fields += fmt::format("{}{}: {}", fields.empty() ? "" : ", ", json_string(color), count);
  }
  return "{" + fields + "}";
}

std::string line_json(const CrawlLine& line) {
  return fmt::format(R"({{"source": {}, "text": {}}})",
                     line.source.empty() ? "null" : json_string(line.source), json_string(line.text));
}

std::string outcome_json(const Outcome& outcome) {
  std::string json =
      fmt::format(R"({{"won": {}, "level": {}, "turns": {}, "player": {}, "keys": {}, "treasures": {}, )"
                  R"("lost": {}, "health": {}, "crawl": [)",
                  outcome.won, outcome.level, outcome.turns, tile_json(outcome.player),
                  keys_json(outcome.keys), outcome.treasures, outcome.lost, outcome.health);
  for (const CrawlLine& line : outcome.crawl) {
    json += &line == outcome.crawl.data() ? "\n  " : ",\n  ";
    json += line_json(line);
  }
  return json + "]}";
}

}  // namespace waydown::play
