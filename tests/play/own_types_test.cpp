#include <gmock/gmock.h>

#include "core/base/text.hpp"

#include "tests/play/cases.hpp"

namespace waydown::play {
namespace {

using test::level_of;
using test::played;

std::string example_types() {
  return json_string(to_utf8(test::source_path("levels/examples/examples.types.json")));
}

Outcome example(const std::vector<std::string>& rows, const std::string& objects, std::string_view moves) {
  return played(level_of(rows, objects, example_types()), moves).outcome();
}

TEST(OwnTypes, TheFrozenLevelOfVersionTwoPlaysAsItDid) {
  const Level level = test::or_throw(load_level(test::source_path("tests/data/frozen/v2.level.json"))).level;
  const Outcome outcome = played(level, "RRRDRRRRRRRRRR").outcome();
  EXPECT_TRUE(outcome.won);
  EXPECT_EQ(outcome.health, 3);
  EXPECT_EQ(outcome.treasures, 0);
  EXPECT_EQ(outcome.player, (Tile{13, 0}));
}

TEST(OwnTypes, AFloorCrumblesBehindThePlayer) {
  const std::string floor = R"({"id": "f", "type": "cracked_floor", "x": 1, "y": 0})";
  EXPECT_EQ(example({"..."}, floor, "RW").player.x, 1);
  EXPECT_EQ(example({"..."}, floor, "RRLL").player.x, 2);
}

TEST(OwnTypes, AConveyorCarriesATileATurnAndPushesACrate) {
  const std::string belt = R"({"id": "b", "type": "conveyor", "x": 1, "y": 0, "w": 3})";
  EXPECT_EQ(example({"......"}, belt, "R").player.x, 2);
  EXPECT_EQ(example({"......"}, belt, "RWWW").player.x, 4);
  EXPECT_EQ(example({"...."}, belt + R"(, {"id": "c", "type": "crate", "x": 2, "y": 0})", "RWW").player.x, 2);
}

TEST(OwnTypes, ADoorShutsAfterItsTurns) {
  const std::string door = R"({"id": "b", "type": "button", "x": 1, "y": 0, "publishes": "t"},
      {"id": "d", "type": "timed_door", "x": 2, "y": 0, "turns": 3, "on": [{"topic": "t", "do": "open"}]})";
  EXPECT_EQ(example({"...."}, door, "RWR").player.x, 2);
  EXPECT_EQ(example({"...."}, door, "RWWR").player.x, 1);
}

TEST(OwnTypes, AShopTakesOnlyThisLevelsTreasure) {
  const Level level = level_of({"...", "..."}, R"({"id": "t", "type": "treasure", "x": 1, "y": 0},
      {"id": "s", "type": "shop", "x": 0, "y": 1}, {"id": "w", "type": "waydown", "x": 2, "y": 0})",
                               example_types());
  Game game = played({.levels = {level, level}}, "RRD");
  EXPECT_TRUE(game.outcome().keys.empty());
  game.play("RLD");
  EXPECT_EQ(game.outcome().keys.at("gold"), 1);
  EXPECT_EQ(game.outcome().treasures, 1);
}

TEST(OwnTypes, ACrateFillsAPitAndTheNextGoesOverIt) {
  const std::string pit = R"({"id": "p", "type": "pit", "x": 2, "y": 0})";
  EXPECT_EQ(example({"....."}, pit, "RRR").player.x, 1);
  const Level level =
      level_of({"....."}, pit + R"(, {"id": "c", "type": "crate", "x": 1, "y": 0})", example_types());
  const Game game = played(level, "RRRR");
  EXPECT_EQ(game.outcome().player.x, 4);
  EXPECT_TRUE(game.scene().figures[2].gone);
}

TEST(OwnTypes, ATraderSwapsOnce) {
  const Outcome outcome = example({"...."}, R"({"id": "a", "type": "key", "x": 1, "y": 0, "color": "letter"},
      {"id": "b", "type": "key", "x": 2, "y": 0, "color": "letter"}, {"id": "t", "type": "trader", "x": 3, "y": 0})",
                                  "RRRR");
  EXPECT_THAT(outcome.keys, testing::ElementsAre(testing::Pair("gold", 1), testing::Pair("letter", 1)));
}

TEST(OwnTypes, AnEndlessGiverStopsAtTheLimit) {
  const Level level = level_of({".."}, R"({"id": "w", "type": "well"})",
                               R"x({"name": "well", "placeless": true, "ticked": "give_treasure(60)"})x");
  EXPECT_EQ(played(level, "WWW").outcome().treasures, 99);
}

TEST(OwnTypes, ASubscriptionsSiteIsItsRulesLine) {
  Recorder recorder = Recorder::in_memory({.clock = false});
  const Level level = level_of({".."}, R"({"id": "t", "type": "trader", "x": 1, "y": 0})", example_types());
  const Game game = played({.levels = {level}, .recorder = recorder}, "R");
  recorder.end();
  const SourceLine site = level.objects[1].type->rules(Hook::bumped).site;
  EXPECT_THAT(recorder.take(), testing::HasSubstr("examples.types.json:" + std::to_string(site.line)));
  std::istringstream lines(test::contents(to_path(site.file)));
  std::string line;
  for (int number = 0; number < site.line; ++number) std::getline(lines, line);
  EXPECT_THAT(line, testing::HasSubstr("if traded: say("));
}

TEST(OwnTypes, ALostLevelIgnoresMovesAndRestoresAsLost) {
  const Level level = level_of({"...."}, R"({"id": "s", "type": "spikes", "x": 1, "y": 0, "damage": 3})");
  const Game game = played(level, "RRR");
  Game other = played(level, "");
  other.restore(game.save());
  other.play("R");
  EXPECT_TRUE(other.over() && other.outcome().lost);
  EXPECT_EQ(other.outcome().turns, 1);
}

}  // namespace
}  // namespace waydown::play
