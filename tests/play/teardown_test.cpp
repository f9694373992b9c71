#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "core/trace/findings.hpp"
#include "core/trace/reader.hpp"
#include "tests/play/cases.hpp"

namespace waydown::play {
namespace {

/// The button is not on the way, and the chest blocks the second level's row.
std::vector<Level> haunted_levels() {
  return {test::level_of({"...", "..."}, R"(
              {"id": "ear", "type": "decor", "x": 0, "y": 1, "on": [{"topic": "pressed", "say": "boo"}]},
              {"id": "box", "type": "chest", "x": 2, "y": 0}, {"id": "exit", "type": "waydown", "x": 1, "y": 1})"),
          test::level_of({"....."}, R"(
              {"id": "sign", "type": "announcer", "x": 0, "y": 0, "messages": ["two"]},
              {"id": "plate", "type": "button", "x": 1, "y": 0, "publishes": "pressed"},
              {"id": "key", "type": "key", "x": 3, "y": 0}, {"id": "exit", "type": "waydown", "x": 4, "y": 0})")};
}

struct Haunting {
  explicit Haunting(Teardown teardown, std::string_view moves = "RDRHRR")
      : game(test::played({.levels = haunted_levels(), .teardown = teardown, .recorder = recorder}, moves)) {
    recorder.end();
    text = recorder.take();
    findings = trace::findings(test::or_throw(trace::read_trace(text)));
  }

  std::set<std::string> confirmed_classes(trace::FindingKind kind) const {
    std::set<std::string> classes;
    for (const trace::Finding& finding : findings) {
      EXPECT_EQ(finding.kind, kind);
      EXPECT_TRUE(finding.confirmed);
      EXPECT_THAT(finding.site, testing::AnyOf(testing::StartsWith("core/play/"),
                                               testing::StartsWith("assets/builtin.types.json:")));
      classes.insert(finding.owner_class);
    }
    return classes;
  }
  long times_said(std::string_view line) const {
    return std::ranges::count(game.outcome().crawl, line, &CrawlLine::text);
  }

  Recorder recorder = Recorder::in_memory({.clock = false});
  Game game;
  std::string text;
  std::vector<trace::Finding> findings;
};

TEST(Teardown, ScopedLeavesNothing) {
  const Haunting run(Teardown::scoped);
  EXPECT_TRUE(run.findings.empty());
  EXPECT_EQ(run.times_said("boo"), 0);
  EXPECT_EQ(run.times_said("two"), 2);
  EXPECT_EQ(run.game.outcome().keys.size(), 1U);
  EXPECT_EQ(run.game.scene().maps.size(), 1U);
  EXPECT_EQ(run.game.scene().figures.size(), 5U);
}

TEST(Teardown, WithNoneOldObjectsAreDrawnHearAndBlock) {
  const Haunting run(Teardown::none);
  EXPECT_THAT(run.confirmed_classes(trace::FindingKind::ghost),
              testing::ElementsAre("Chest", "Controls", "Decor", "Map", "Start", "Waydown"));
  EXPECT_EQ(run.times_said("boo"), 1);
  EXPECT_EQ(run.game.outcome().player, (Tile{1, 0}));
  EXPECT_EQ(std::ranges::count(run.game.scene().figures, 0U, &Figure::level), 4);
}

TEST(Teardown, WithANewBusTheCrawlAndTheInventoryGoDeaf) {
  const Haunting run(Teardown::new_bus);
  EXPECT_THAT(run.confirmed_classes(trace::FindingKind::lost_listener),
              testing::ElementsAre("Crawl", "Inventory"));
  EXPECT_TRUE(run.game.outcome().crawl.empty());
  EXPECT_TRUE(run.game.outcome().keys.empty());
  EXPECT_TRUE(Haunting(Teardown::new_bus, "RDRRRR").game.outcome().won);
}

TEST(Teardown, FlushingObjectsPilesUpMapsAndControls) {
  const Haunting run(Teardown::flush_objects);
  EXPECT_THAT(run.confirmed_classes(trace::FindingKind::ghost), testing::ElementsAre("Controls", "Map"));
  EXPECT_EQ(run.times_said("boo"), 0);
  EXPECT_EQ(run.times_said("two"), 3);
  EXPECT_EQ(run.game.scene().maps.size(), 2U);
  EXPECT_EQ(run.game.scene().controls.size(), 2U);
  EXPECT_EQ(run.game.scene().figures.size(), 5U);
}

TEST(Teardown, NoFaultShowsInTheFirstLevelAndTracesRepeat) {
  for (std::size_t mode = 0; mode < teardown_names.size(); ++mode) {
    const auto teardown = static_cast<Teardown>(mode);
    EXPECT_TRUE(Haunting(teardown, "RRQH").findings.empty());
    EXPECT_EQ(Haunting(teardown).text, Haunting(teardown).text);
  }
}

TEST(Teardown, TenThousandLevelChangesEndWithTheSameSubscriberCount) {
  const Level level = test::level_of({"..."}, R"(
      {"id": "sign", "type": "announcer", "x": 0, "y": 0, "messages": ["hello"]},
      {"id": "key", "type": "key", "x": 1, "y": 0, "on": [{"topic": "game.tick", "once": true}]},
      {"id": "exit", "type": "waydown", "x": 2, "y": 0, "key": "gold"})");
  Game game = test::played({.levels = std::vector<Level>(10'001, level)}, "");
  const std::size_t at_first = game.subscription_count();
  for (int change = 0; change < 10'000; ++change) game.play("RR");
  EXPECT_EQ(game.outcome().level, 10'000U);
  EXPECT_EQ(game.subscription_count(), at_first);
}

}  // namespace
}  // namespace waydown::play
