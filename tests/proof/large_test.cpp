#include <fmt/format.h>
#include <gmock/gmock.h>

#include <filesystem>

#include "core/proof/lock_graph.hpp"
#include "tests/proof/answers.hpp"
#include "tests/proof/random_dungeon.hpp"

namespace waydown::proof {
namespace {

using testing::ElementsAre;
using testing::Field;

Level cave(const std::string& variant) {
  return test::or_throw(load_level(test::source_path("tests/data/designer/cave" + variant + ".level.json")))
      .level;
}

TEST(Large, EveryDungeonGetsItsVerdictAndRealPlays) {
  const Path folder = test::source_path("../shared/data/dungeons");
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << "../shared/data/dungeons is not here";
  const JsonSource graphs = test::or_throw(JsonSource::load(folder / "graphs.json"));
  test::or_throw(graphs.read([&](JsonValue root) {
    for (const JsonField& graph : root.fields()) {
      SCOPED_TRACE(graph.name);
      const Level level = test::or_throw(load_level(folder / (graph.name + ".level.json"))).level;
      const Proof proof = prove(level, {.quick = true});
      const JsonValue answer = graph.value.at("answer");
      EXPECT_TRUE(proof.complete());
      EXPECT_EQ(proof.winnable, answer.at("winnable").json() == "true");
      EXPECT_EQ(test::verdicts_of(proof).contains("softlock"),
                answer.find("softlock") && answer.at("softlock").json() == "true");
      test::expect_true_in_play(level, proof);
    }
  }));
}

TEST(Large, TheVerdictComesBeforeTheShortestMoves) {
  std::vector<Proof> early;
  const Proof proof =
      prove(cave(""), {.on_verdict = [&](const Proof& verdict) { early.push_back(verdict); }});
  ASSERT_EQ(early.size(), 1U);
  EXPECT_TRUE(early[0].complete() && !early[0].shortest && proof.shortest);
  EXPECT_LE(early[0].solution->size(), proof.solution->size() * 3 / 2);
}

TEST(Large, ASequenceBreakIsCaught) {
  for (const auto& [variant, holds] : {std::pair("", true), {"-sequence-break", false}}) {
    Level level = cave(variant);
    for (std::size_t i = 0; i < level.objects.size(); ++i)
      level.objects.edit(i).required = level.objects[i].id == "rocs";
    const Proof proof = prove(level, {.quick = true});
    EXPECT_THAT(proof.claims, ElementsAre(Field(&Claim::holds, holds)));
    test::expect_true_in_play(level, proof);
  }
}

TEST(Large, PatrolsDoNotHideASoftlock) {
  const Level level = cave("-patrols-hide-a-softlock");
  const Proof proof = prove(level, {.max_states = 400'000, .quick = true});
  EXPECT_TRUE(proof.complete());
  EXPECT_THAT(test::verdicts_of(proof), ElementsAre("softlock", "solution"));
  test::expect_true_in_play(level, proof);
}

TEST(Large, ChasersLeaveItUnknownWithACauseAFixAndAHint) {
  Level level = cave("-six-chasers");
  const Proof proof = prove(level, {.max_states = 60'000, .quick = true});
  EXPECT_EQ(proof.stop, Stop::out_of_states);
  EXPECT_THAT(proof.without_monsters, ElementsAre(testing::Property(&Proof::complete, true)));
  EXPECT_EQ(proof.causes.at(0).text, "6 monsters move");
  proof.causes[0].fix.value().apply(level);
  EXPECT_TRUE(prove(level, {.max_states = 60'000, .quick = true}).complete());
}

TEST(Large, OneLeverMayWorkManyDoors) {
  std::string objects =
      R"({"id": "exit", "type": "waydown", "x": 41, "y": 0}, {"id": "lever", "type": "button",
      "mode": "toggle", "x": 0, "y": 1, "publishes": "t", "publishes_up": "t"})";
  for (int x = 1; x <= 40; ++x) {
    objects += fmt::format(
        R"(, {{"id": "d{0}", "type": "door", "x": {0}, "y": 0, "on": [{{"topic": "t", "do": "toggle"}}]}})",
        x);
  }
  const Proof proof = prove(test::level_of({std::string(42, '.'), "."}, objects),
                            {.max_states = 20'000, .method = Method::diagram});
  EXPECT_TRUE(proof.complete() && proof.findings.empty());
}

TEST(Large, TheFloorCountsTowardTheMemory) {
  Level level = test::level_of({"."}, R"({"id": "exit", "type": "waydown", "x": 1, "y": 0})");
  level.width = level.height = 1024;
  level.rooms = {{"hall", {0, 0, 4, 4}}};
  EXPECT_TRUE(prove(level, {.max_bytes = 1 << 20}).complete());
  level.rooms = {{"hall", level.bounds()}};
  const Proof proof = prove(level, {.max_bytes = 1 << 20});
  EXPECT_EQ(proof.stop, Stop::out_of_memory);
  EXPECT_THAT(proof.unknown, testing::HasSubstr("the floor alone"));
}

const std::string wasted_key = R"({"id": "key", "type": "key", "x": 1, "y": 0, "color": "red"},
    {"id": "pantry", "type": "door", "x": 1, "y": 1, "key": "red"}, {"id": "jam", "type": "treasure", "x": 1, "y": 2},
    {"id": "gate", "type": "door", "x": 2, "y": 0, "key": "red"}, {"id": "exit", "type": "waydown", "x": 4, "y": 0})";

TEST(Outlooks, NameTheLetterThatLostTheLevel) {
  const Level level = test::level_of({".....", "#.###", "#.###"}, wasted_key);
  for (const Method method : {Method::search, Method::diagram}) {
    const auto outlooks =
        outlooks_of(level, std::vector<std::string>{"RQUDDUU", "RRL", "RRRRLLLD"}, {.method = method});
    EXPECT_THAT(outlooks, testing::Each(Field(&Outlook::known, true)));
    EXPECT_EQ(outlooks[0].hopeless_after, 4U);
    EXPECT_EQ(outlooks[1].hopeless_after, std::nullopt);
    EXPECT_EQ(outlooks[2].hopeless_after, std::nullopt);
  }
}

TEST(Damage, ThatOpensTheWayIsNoSoftlock) {
  const Level level = test::level_of({"...."}, R"({"id": "nails", "type": "spikes", "x": 1, "y": 0},
      {"id": "pity", "type": "pity", "x": 2, "y": 0}, {"id": "exit", "type": "waydown", "x": 3, "y": 0})",
                                     R"({"name": "pity", "refuses": "player_health > 2"})");
  for (const Method method : {Method::search, Method::diagram}) {
    EXPECT_THAT(test::verdicts_of(prove(level, {.method = method})), ElementsAre("solution"));
  }
}

TEST(NoGoal, LootThatCanBeLostIsAWarning) {
  const Proof proof = prove(test::level_of({".....", "#.###", "#.###"}, wasted_key), {.has_goal = false});
  EXPECT_THAT(test::verdicts_of(proof), ElementsAre("missable jam", "solution"));
  EXPECT_EQ(proof.findings.at(0).severity, Severity::warning);
}

TEST(Lessons, OneThatHangsOnAnUndecidedLevelIsUnknown) {
  const Level level = test::level_of({"..."}, R"({"id": "nails", "type": "spikes", "x": 1, "y": 0},
      {"id": "exit", "type": "waydown", "x": 2, "y": 0})");
  Curriculum curriculum{.taught = {"spikes"}};
  curriculum.pass({.stop = Stop::out_of_states, .mechanics = {{.name = "spikes", .teachers = {"sign"}}}});
  const Proof proof = prove(level, {.curriculum = curriculum});
  EXPECT_EQ(proof.stop, Stop::earlier_level);
  EXPECT_TRUE(proof.findings.empty());
}

TEST(LockGraphs, ShowWhatOpensWhatAndWhereThereIsNoReturn) {
  const LockGraph graph = lock_graph(test::level_of({".....", "#.###", "#.###"}, wasted_key));
  ASSERT_TRUE(graph.decided);
  ASSERT_EQ(graph.passages.size(), 2U);
  ASSERT_EQ(graph.openers.size(), 1U);
  EXPECT_EQ(std::pair(graph.openers[0].item, graph.openers[0].optional),
            std::pair(std::string("red"), false));
  for (const LockGraph::Passage& passage : graph.passages) {
    const bool is_pantry = passage.objects == std::vector<std::string>{"pantry"};
    EXPECT_THAT(passage.items, ElementsAre("red"));
    EXPECT_EQ(passage.no_return, is_pantry);
    EXPECT_EQ(graph.regions[passage.to].optional, is_pantry);
    EXPECT_EQ(graph.regions[passage.to].goal, !is_pantry);
  }
}

TEST(LockGraphs, HoldTogetherOnRandomLevels) {
  test::for_each_seed(10, [](unsigned seed) {
    const Level level = test::RandomDungeons(seed).level(static_cast<test::RandomDungeons::Kind>(seed % 4));
    const LockGraph graph = lock_graph(level, {.max_states = 20'000});
    EXPECT_TRUE(graph.regions.at(0).start);
    for (const LockGraph::Opener& opener : graph.openers) EXPECT_LT(opener.region, graph.regions.size());
    for (const LockGraph::Passage& passage : graph.passages) {
      EXPECT_LT(std::max(passage.from, passage.to), graph.regions.size());
      EXPECT_THAT(passage.opened_by, testing::Each(testing::Lt(graph.openers.size())));
    }
  });
}

}  // namespace
}  // namespace waydown::proof
