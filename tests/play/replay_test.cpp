#include "core/play/replay.hpp"

#include <gmock/gmock.h>

#include "core/level/campaign.hpp"
#include "tests/play/cases.hpp"

namespace waydown::play {
namespace {

Result<ReplayFile> replay_with(const std::string& fields) {
  return parse_replay(R"({"format": "waydown-replay", "source": "a.level.json", )" + fields + "}", "r.json");
}

TEST(Replay, TheFrozenFirstVersionStillPlaysAndSavesUnchanged) {
  const Path file = test::source_path("tests/data/frozen/v1.replay.json");
  const Replay replay = test::or_throw(load_replay(file)).replay;
  const Level level = test::or_throw(load_level(resolve_path(file, replay.source))).level;
  EXPECT_EQ(expect_all(test::played(level, replay.moves).outcome()), replay.expect);
  EXPECT_EQ(replay.teardown, Teardown::flush_objects);
  EXPECT_EQ(replay_text(replay), test::contents(file));
}

TEST(Replay, AHandEditedFileReadsLikeACleanOne) {
  const ReplayFile edited = test::or_throw(
      parse_replay("\xEF\xBB\xBF{\"format\": \"Waydown-Replay\", \"version\": 1.0, // by hand\r\n"
                   R"("source": "sub\\a.level.json", "moves": ["rr d", "w, h\nq"], "teardown": "New-Bus",
         "expect": {"won": "true", "turns": "4", "level": null, "player": [2.0, 1,], "keys": {"red": 0},},})"));
  const Replay clean{.source = "sub/a.level.json",
                     .moves = "RRDWHQ",
                     .teardown = Teardown::new_bus,
                     .expect = {.won = true, .turns = 4, .player = Tile{2, 1}, .keys = Outcome().keys}};
  EXPECT_EQ(edited.replay, clean);
  EXPECT_TRUE(edited.had_comments);
}

TEST(Replay, UnknownFieldsWarnAndSurviveASave) {
  const ReplayFile file =
      test::or_throw(replay_with(R"("version": 1, "moves": "", "note": [1], "expect": {"turn": 3})"));
  ASSERT_EQ(file.warnings.size(), 2U);
  EXPECT_THAT(file.warnings[0].cause, testing::HasSubstr("did you mean 'turns'"));
  EXPECT_EQ(test::or_throw(parse_replay(replay_text(file.replay))).replay, file.replay);
}

TEST(Replay, BadInputNamesThePlaceAndTheCause) {
  const auto error_of = [](const std::string& fields) { return describe(replay_with(fields).error()); };
  EXPECT_THAT(error_of(R"("version": 1, "moves": "r r é")"), testing::HasSubstr("moves: move 3 is 'é'"));
  EXPECT_THAT(error_of(R"("version": 1, "moves": "", "expect": {"player": [1]})"),
              testing::HasSubstr("expect.player: expected [x, y]"));
  EXPECT_THAT(error_of(R"("version": 1)"), testing::HasSubstr("moves"));
  EXPECT_EQ(replay_with(R"("version": 2, "moves": "")").error().kind, "version");
}

TEST(Replay, TheFirstDifferenceIsNamed) {
  const Outcome outcome{.turns = 3, .crawl = {{"", "own"}, {"a", "one", 1}, {"b", "two", 2}}};
  const auto message = [&](const Expectation& expect) {
    return first_difference(expect, outcome).value_or(Difference()).message;
  };
  using Lines = std::vector<CrawlLine>;
  EXPECT_EQ(message({}), "");
  EXPECT_EQ(message({.crawl = Lines{{"a", "one"}, {"", "other"}, {"b", "two"}}}), "");
  EXPECT_EQ(message({.turns = 4, .treasures = 1}), "turns: expected 4, got 3");
  EXPECT_EQ(message({.turns = 4, .crawl = Lines{{"a", "one"}}}),
            R"(crawl[1]: expected no more lines, got {"source": "b", "text": "two"} on turn 2)");
  EXPECT_THAT(message({.crawl = Lines{{"a", "one"}, {"b", "two"}, {"c", "three"}}}),
              testing::EndsWith("got no more lines"));
}

}  // namespace
}  // namespace waydown::play
