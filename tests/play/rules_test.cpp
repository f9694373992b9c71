#include <gmock/gmock.h>

#include "core/play/replay.hpp"
#include "tests/play/cases.hpp"

namespace waydown::play {
namespace {

using test::level_of;
using test::played;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> texts_of(const Game& game, std::size_t first = 0) {
  std::vector<std::string> texts;
  for (std::size_t i = first; i < game.outcome().crawl.size(); ++i)
    texts.push_back(game.outcome().crawl[i].text);
  return texts;
}

int play_shared_cases(int version) {
  int plays = 0;
  test::for_each_case(
      [&](const Level& level, JsonValue line) {
        for (const JsonValue one : line.at("plays").items()) {
          const std::string moves = one.at("moves").string();
          SCOPED_TRACE(line.at("name").string() + " " + moves);
          const Game game = played(level, moves);
          ++plays;
          const ReplayFile file = test::or_throw(parse_replay(
              R"({"format": "waydown-replay", "version": 1, "source": "x", "moves": "", "expect": )" +
              one.at("result").json() + "}"));
          EXPECT_TRUE(file.warnings.empty());
          EXPECT_FALSE(game.error());
          EXPECT_EQ(first_difference(file.replay.expect, game.outcome()).value_or(Difference()).message, "");
        }
      },
      version);
  return plays;
}

TEST(Rules, TheSharedCasesOfVersionOnePlayAsExpected) { EXPECT_EQ(play_shared_cases(1), 189); }

TEST(Rules, TheSharedCasesOfVersionTwoPlayAsExpected) { EXPECT_EQ(play_shared_cases(2), 356); }

TEST(Rules, TheHistoryRepeatsAnnouncersInTheOrderTheyFirstFired) {
  const Level level = level_of({"....."}, R"(
      {"id": "late", "type": "announcer", "x": 3, "y": 0, "messages": ["three"], "publishes": "p"},
      {"id": "shy", "type": "announcer", "x": 2, "y": 0, "messages": ["two"], "history": false},
      {"id": "early", "type": "announcer", "x": 1, "y": 0, "messages": ["one", "uno"], "once": false,
       "on": [{"topic": "p", "say": "heard"}]})");
  Game game = played(level, "RRRLL");
  const std::size_t before = game.outcome().crawl.size();
  game.move('H');
  EXPECT_THAT(texts_of(game, before), ElementsAre("one", "uno", "---", "three"));
  EXPECT_TRUE(game.outcome().crawl[before + 2].divider);
  EXPECT_EQ(game.outcome().turns, 5);
}

TEST(Rules, TheQueryDescribesWhatIsNearAndVisible) {
  const Game game = played(level_of({"......", "......"}, R"(
      {"id": "near", "type": "door", "x": 2, "y": 1, "key": "red", "name": "Gate"},
      {"id": "unseen", "type": "key", "x": 1, "y": 0, "hidden": true},
      {"id": "far", "type": "chest", "x": 5, "y": 0})"),
                           "Q");
  EXPECT_THAT(texts_of(game), ElementsAre("You are in a passage.",
                                          "2 right, 1 down: Gate, a closed door that needs the red key."));
  EXPECT_EQ(game.outcome().crawl.back().source, "");
  EXPECT_EQ(game.outcome().turns, 0);
}

TEST(Rules, AMonsterThatMovedKeepsItsPlaceAmongRefusers) {
  const Game game = played(level_of({"...."}, R"(
      {"id": "rat", "type": "monster", "x": 2, "y": 0, "strategy": "patrol", "route": "L", "publishes": "rat"},
      {"id": "box", "type": "chest", "x": 1, "y": 0, "hidden": true, "publishes": "box",
       "on": [{"topic": "game.tick", "do": "show"}, {"topic": "box", "say": "box"}, {"topic": "rat", "say": "rat"}]})"),
                           "WR");
  EXPECT_THAT(texts_of(game), ElementsAre("The chest holds a treasure.", "rat", "box"));
}

TEST(Rules, ACampaignDropsKeysAndHistoryAndKeepsTreasure) {
  const Level level = level_of({"...."}, R"(
      {"id": "sign", "type": "announcer", "x": 1, "y": 0, "messages": ["hello"]},
      {"id": "key", "type": "key", "x": 1, "y": 0, "kept": true}, {"id": "gem", "type": "treasure", "x": 2, "y": 0},
      {"id": "exit", "type": "waydown", "x": 3, "y": 0})");
  Game game = played({.levels = {level, level}}, "RRR");
  const Outcome entering = game.outcome();
  game.move('H');
  EXPECT_EQ(game.outcome(), entering);
  EXPECT_EQ(entering.level, 1U);
  EXPECT_TRUE(entering.keys.empty());
  game.play("RRRLLH");
  EXPECT_TRUE(game.outcome().won);
  EXPECT_EQ(game.outcome().turns, 6);
  EXPECT_EQ(game.outcome().treasures, 2);
  EXPECT_EQ(game.outcome().keys.at("gold"), 1);
}

Level counting_to(int count) {
  // Two deliveries for each count, and two more when the counter is full.
  return level_of({".."}, R"(
      {"id": "n", "type": "counter", "publishes": "stop", "on": [{"topic": "again", "do": "trigger"}], "count": )" +
                              std::to_string(count) + R"(},
      {"id": "echo", "type": "trigger", "x": 1, "y": 0, "once": false, "publishes": "again",
       "on": [{"topic": "again", "do": "trigger"}, {"topic": "stop", "do": "hide"}]},
      {"id": "exit", "type": "waydown", "on": [{"topic": "stop", "do": "trigger"}]})");
}

TEST(Rules, AnEventLoopBeginsPastAMillionDeliveriesAndWinsNothing) {
  EXPECT_TRUE(played(counting_to(499'998), "R").outcome().won);
  const Game game = played(counting_to(499'999), "RL");
  ASSERT_TRUE(game.error());
  EXPECT_THAT(game.error()->cause, HasSubstr("again -> again"));
  EXPECT_FALSE(game.outcome().won);
  EXPECT_EQ(game.outcome().turns, 1);
}

TEST(Rules, ALevelDoesNotHearTheGamesPlumbing) {
  const Game game = played(level_of({".."}, R"({"id": "spy", "type": "decor", "x": 1, "y": 0,
      "on": [{"topic": "game.tick", "say": "tick"}, {"topic": "game.say", "say": "echo"}]})"),
                           "W");
  EXPECT_THAT(texts_of(game), ElementsAre("tick"));
}

TEST(Rules, TheSceneFollowsPlay) {
  Game game = played(level_of({"....."}, R"({"id": "key", "type": "key", "x": 1, "y": 0},
      {"id": "rat", "type": "monster", "x": 4, "y": 0, "strategy": "chase"}, {"id": "n", "type": "counter"})"),
                     "R");
  const Scene& scene = game.scene();
  ASSERT_EQ(scene.figures.size(), 3U);
  EXPECT_TRUE(scene.figures[1].gone);
  EXPECT_EQ(scene.figures[2].area, (Rect{3, 0}));
  EXPECT_THAT(scene.changes, ElementsAre(1, 2));
}

TEST(Rules, PlayMayBeginAtAnyLevelAndTile) {
  const Level level = level_of({"...."}, R"({"id": "exit", "type": "waydown", "x": 3, "y": 0})");
  const Game game = played({.levels = {Level(), level, level}, .first_level = 1, .from = Tile{2, 0}}, "R");
  EXPECT_EQ(game.outcome().level, 2U);
  EXPECT_EQ(game.outcome().player, (Tile{0, 0}));
  EXPECT_EQ(Game::start({.levels = {level}, .from = Tile{4, 0}}).error().kind, "usage");
  EXPECT_EQ(Game::start({.levels = {level, Level()}}).error().kind, "invalid-level");
  EXPECT_EQ(Game::start({}).error().kind, "usage");
}

}  // namespace
}  // namespace waydown::play
