#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/files.hpp"
#include "core/base/result.hpp"
#include "core/level/level.hpp"
#include "core/play/outcome.hpp"
#include "core/play/teardown.hpp"

namespace waydown {
class JsonSource;
}

namespace waydown::play {

inline constexpr std::string_view replay_format = "waydown-replay";
inline constexpr int replay_version = 1;

/// The parts of an Outcome that a replay insists on.
struct Expectation {
  std::optional<bool> won;
  std::optional<int> level;
  std::optional<int> turns;
  std::optional<Tile> player;
  std::optional<std::map<std::string, int, std::less<>>> keys;
  std::optional<int> treasures;
  std::optional<bool> lost;
  std::optional<int> health;
  std::optional<std::vector<CrawlLine>> crawl;  ///< only `source` and `text` count, of lines with a source
  UnknownFields unknown;

  bool operator==(const Expectation&) const = default;
};

struct Replay {
  std::string source;  ///< the level or campaign, relative to the replay: see resolve_path()
  std::string moves;
  Teardown teardown = Teardown::scoped;
  Expectation expect;
  UnknownFields unknown;

  bool operator==(const Replay&) const = default;
};

struct ReplayFile {
  Replay replay;
  std::vector<Error> warnings;
  bool had_comments = false;  ///< a save drops them
};

Result<ReplayFile> parse_replay(std::string bytes, std::string file = {});
Result<ReplayFile> load_replay(const Path& file);
Result<ReplayFile> read_replay(const JsonSource& source);
/// The canonical form.
std::string replay_text(const Replay& replay);

/// Expects all of `outcome`, but for the game's own crawl lines.
Expectation expect_all(const Outcome& outcome);

struct Difference {
  std::string field;    ///< such as "turns" or "crawl[2]"
  std::string message;  ///< such as "turns: expected 17, got 19"
};

/// The crawl comes first, since its first wrong line tells when play went astray.
std::optional<Difference> first_difference(const Expectation& expected, const Outcome& outcome);

}  // namespace waydown::play
