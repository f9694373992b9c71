#include <cstdint>

#include "core/level/campaign.hpp"
#include "core/level/json_source.hpp"
#include "core/proof/proof.hpp"
#include "core/teaching/playtest/report.hpp"
#include "tests/fuzz/require.hpp"

using namespace waydown;
using fuzz::require;

namespace {

teaching::Course small_course() {
  teaching::Course course;
  for (const std::string name : {"01-gatehouse", "13-spiked-road", "broken/softlock"}) {
    const Path file = builtin_path("levels/" + name + ".level.json");
    course.levels.push_back({load_level(file).value().level, file, name});
  }
  return course;
}

}  // namespace

/// The input is a tester's run file, or a text with run codes in it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const teaching::Course course = small_course();
  teaching::RunPile pile;
  pile.add_text(std::string(data, data + size), "input");
  require(!pile.runs.empty() || !pile.skipped.empty(), "a text gives a run or a reason");
  if (pile.runs.empty()) return 0;

  // Only an attempt with a level's fingerprint is played again, and no mutation would hit on one.
  for (teaching::Run& run : pile.runs) {
    for (teaching::Attempt& attempt : run.attempts) {
      if (attempt.fingerprint != "older" && attempt.level < course.levels.size())
        attempt.fingerprint = teaching::fingerprint_of(course.levels[attempt.level].level);
    }
  }
  teaching::Playtests playtests = teaching::study(course, std::move(pile));
  // A proof takes far longer than all the rest.
  if (size % 8 == 0) teaching::judge(playtests, 2, {.max_states = 10'000});
  require(JsonSource::parse(playtests_json(playtests)).has_value(), "the figures are JSON");
  require(!playtests_text(playtests).empty(), "there is a report");
  return 0;
}
