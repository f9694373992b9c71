#include <algorithm>
#include <cstdint>

#include "core/level/campaign.hpp"
#include "core/level/json_source.hpp"
#include "core/level/level_stream.hpp"
#include "core/level/validate.hpp"
#include "core/play/replay.hpp"
#include "tests/fuzz/require.hpp"

using namespace waydown;
using fuzz::input_name;
using fuzz::require;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes(data, data + size);
  if (const auto file = parse_campaign(bytes, input_name)) {
    const auto again = parse_campaign(campaign_text(file->campaign), input_name);
    require(again && again->campaign == file->campaign, "a saved campaign opens as it was");
  }
  if (const auto file = play::parse_replay(bytes)) {
    const auto again = play::parse_replay(replay_text(file->replay));
    require(again && again->replay == file->replay, "a saved replay opens as it was");
  }
  const auto file = parse_level(bytes, input_name);
  if (!file) return 0;
  const auto again = parse_level(level_text(file->level), input_name);
  require(again && again->level == file->level, "a saved level opens as it was");
  std::vector<Error> warnings;
  require(reformat_level(JsonSource::parse(bytes, input_name).value(), warnings) == level_text(file->level),
          "fmt writes what a save does");

  if (file->level.width * file->level.height > 1 << 14) return 0;  // larger ones are only slower
  std::vector<Problem> problems = validate(file->level);
  problems.resize(std::min<std::size_t>(problems.size(), 6));
  for (const Problem& problem : problems) {
    if (!problem.fix) continue;
    Level fixed = file->level;
    problem.fix->apply(fixed);
    const bool may_lack_free_floor = problem.fix->label.starts_with("Move");
    require(fixed != file->level || may_lack_free_floor, "a quick fix changes the level");
    require(parse_level(level_text(fixed), input_name).has_value(), "a fixed level opens");
  }
  return 0;
}
