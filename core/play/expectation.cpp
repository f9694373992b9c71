#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "core/play/outcome_text.hpp"
#include "core/play/replay.hpp"

namespace waydown::play {
namespace {

std::vector<CrawlLine> sourced_lines(const std::vector<CrawlLine>& crawl) {
  std::vector<CrawlLine> lines;
  std::ranges::copy_if(crawl, std::back_inserter(lines),
                       [](const CrawlLine& line) { return !line.source.empty(); });
  return lines;
}

Difference differs(const std::string& field, const std::string& expected, const std::string& got) {
  return {field, fmt::format("{}: expected {}, got {}", field, expected, got)};
}

std::optional<Difference> crawl_difference(const std::vector<CrawlLine>& expected,
                                           const std::vector<CrawlLine>& crawl) {
  const std::vector<CrawlLine> said = sourced_lines(crawl);
  const auto shown = [](const CrawlLine& line) {
    return fmt::format("{} on turn {}", line_json(line), line.turn);
  };
  auto got = said.begin();
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const CrawlLine& line = expected[i];
    if (line.source.empty()) continue;
    if (got == said.end() || got->source != line.source || got->text != line.text) {
      return differs(fmt::format("crawl[{}]", i), line_json(line),
                     got == said.end() ? "no more lines" : shown(*got));
    }
    ++got;
  }
  if (got == said.end()) return std::nullopt;
  return differs(fmt::format("crawl[{}]", expected.size()), "no more lines", shown(*got));
}

}  // namespace

Expectation expect_all(const Outcome& outcome) {
  Expectation expect{.won = outcome.won,
                     .level = static_cast<int>(outcome.level),
                     .turns = outcome.turns,
                     .player = outcome.player,
                     .keys = outcome.keys,
                     .treasures = outcome.treasures,
                     .crawl = sourced_lines(outcome.crawl)};
  // A play in which health never came into it is recorded as it always was.
  if (outcome.lost || outcome.health != default_health) {
    expect.lost = outcome.lost;
    expect.health = outcome.health;
  }
  for (CrawlLine& line : *expect.crawl) line = {.source = line.source, .text = line.text};
  return expect;
}

std::optional<Difference> first_difference(const Expectation& expected, const Outcome& outcome) {
  std::optional<Difference> first;
  if (expected.crawl) first = crawl_difference(*expected.crawl, outcome.crawl);
  const auto compare = [&first](const char* field, const auto& wanted, const auto& got, auto text) {
    if (!first && wanted && *wanted != got) first = differs(field, text(*wanted), text(got));
  };
  const auto plain = [](auto value) { return fmt::to_string(value); };
  compare("won", expected.won, outcome.won, plain);
  compare("lost", expected.lost, outcome.lost, plain);
  compare("health", expected.health, outcome.health, plain);
  compare("level", expected.level, static_cast<int>(outcome.level), plain);
  compare("turns", expected.turns, outcome.turns, plain);
  compare("player", expected.player, outcome.player, tile_json);
  compare("keys", expected.keys, outcome.keys, keys_json);
  compare("treasures", expected.treasures, outcome.treasures, plain);
  return first;
}

}  // namespace waydown::play
