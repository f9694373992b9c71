#include "editor/model/proof/background_proof.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>
#include <semaphore>

#include "editor/model/proof/campaign_proofs.hpp"
#include "editor/model/proof/proof_rows.hpp"
#include "editor/model/proof/tree_layout.hpp"
#include "tests/play/cases.hpp"

namespace waydown::editor {
namespace {

Level corridor_to_prove(const std::string& row) {
  return test::level_of({row}, R"({"id": "exit", "type": "waydown", "x": 3, "y": 0})");
}

/// No budget is enough for it.
Level endless_to_prove() {
  return test::level_of({"...."},
                        R"({"id": "exit", "type": "waydown", "on": [{"topic": "end", "do": "trigger"}]},
      {"id": "clock", "type": "counter", "count": 2000000000, "publishes": "end",
       "on": [{"topic": "game.tick", "do": "trigger"}]})");
}

struct WatchedProof {
  explicit WatchedProof(BackgroundProof::Limits limits = BackgroundProof::full)
      : proof([this] { woken.release(); }, limits) {}

  Verdict settled(const Document& document) {
    for (proof.update(document); proof.result() == nullptr || proof.shortening(); proof.update(document))
      woken.acquire();
    return proof.verdict();
  }

  std::counting_semaphore<> woken{0};
  BackgroundProof proof;
};

TEST(BackgroundProof, FollowsEditsAndAnswersAnUndoAtOnce) {
  Document document(corridor_to_prove("...."));
  WatchedProof watched;
  EXPECT_EQ(watched.settled(document), Verdict::proved);
  document.preview(corridor_to_prove(".#.."));
  EXPECT_EQ(watched.settled(document), Verdict::proved);

  document.apply("Paint", document.level());
  watched.proof.update(document);
  EXPECT_EQ(watched.proof.verdict(), Verdict::proving);
  EXPECT_EQ(watched.settled(document), Verdict::broken);

  document.undo();
  watched.proof.update(document);
  EXPECT_EQ(watched.proof.verdict(), Verdict::proved);
  EXPECT_EQ(watched.proof.result()->solution, "RRR");
}

TEST(BackgroundProof, AnEditAbandonsTheRunningProof) {
  Document document(endless_to_prove());
  WatchedProof watched;
  watched.proof.update(document);
  document.apply("Edit", corridor_to_prove("...."));
  EXPECT_EQ(watched.settled(document), Verdict::proved);
  document.undo();
  watched.proof.update(document);
  EXPECT_EQ(watched.proof.verdict(), Verdict::proving);
}

TEST(BackgroundProof, ASmallBudgetOrACancelGivesUnknown) {
  const Document document(endless_to_prove());
  WatchedProof watched({.states = 100, .bytes = 1 << 20, .time = std::chrono::hours(1)});
  EXPECT_EQ(watched.settled(document), Verdict::unknown);
  EXPECT_EQ(watched.proof.result()->stop, proof::Stop::out_of_states);
  ASSERT_TRUE(watched.proof.can_search_further());

  watched.proof.search_further(document);
  watched.proof.cancel();
  EXPECT_EQ(watched.settled(document), Verdict::unknown);
  EXPECT_EQ(watched.proof.result()->stop, proof::Stop::cancelled);
  EXPECT_GT(watched.proof.result()->states, 100U);
}

TEST(BackgroundProof, AnInvalidLevelIsBroken) {
  EXPECT_EQ(WatchedProof().settled(Document(Level{.width = 1, .height = 1})), Verdict::broken);
}

TEST(BackgroundProof, UnknownIsARow) {
  const Document document(endless_to_prove());
  WatchedProof watched({.states = 100, .bytes = 1 << 20, .time = std::chrono::hours(1)});
  watched.settled(document);
  EXPECT_EQ(proof_rows(*watched.proof.result()).at(0).kind, "unknown");
}

TEST(CampaignProofs, ALessonReachesTheLevelsAfterItAndAReorderingBreaksThem) {
  const std::string exit = R"({"id": "exit", "type": "waydown", "x": 3, "y": 0}, )";
  Project project(test::level_of(
      {"...."},
      exit + R"({"id": "a", "type": "announcer", "x": 1, "y": 0, "messages": "Ouch", "teaches": "spikes"})"));
  project.add_level(test::level_of({"...."}, exit + R"({"id": "s", "type": "spikes", "x": 1, "y": 0})"));
  WatchedProof current;
  CampaignProofs campaign([&] { current.woken.release(); });
  const auto verdicts = [&] {
    const auto update = [&] { campaign.update(project, current.proof); };
    for (update(); campaign.result(0) == nullptr || campaign.result(1) == nullptr; update())
      current.woken.acquire();
    return std::pair(verdict_of(campaign.result(0)), verdict_of(campaign.result(1)));
  };
  EXPECT_EQ(verdicts(), std::pair(Verdict::proved, Verdict::proved));
  project.move_level(1, 0);
  EXPECT_EQ(verdicts(), std::pair(Verdict::broken, Verdict::proved));
  EXPECT_EQ(current.proof.result()->findings.at(0).kind, "untaught-mechanic");
}

TEST(TreeLayout, NoTwoNodesOfARowOverlap) {
  std::mt19937 random(1);
  std::vector<TreeNode> nodes;
  for (std::size_t i = 0; i < 200; ++i) {
    nodes.push_back({i % 70 == 0 ? TreeNode::root : random() % i, static_cast<float>(20 + random() % 100)});
  }
  const float width = lay_out_trees(nodes, 10);
  for (const TreeNode& a : nodes) {
    EXPECT_TRUE(a.middle - a.width / 2 > -0.1F && a.middle + a.width / 2 < width + 0.1F);
    for (const TreeNode& b : nodes) {
      if (&a == &b || a.depth != b.depth) continue;
      EXPECT_GT(std::abs(a.middle - b.middle), (a.width + b.width) / 2 + 9.9F);
    }
  }
}

}  // namespace
}  // namespace waydown::editor
