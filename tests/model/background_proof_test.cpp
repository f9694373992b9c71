#include "editor/model/proof/background_proof.hpp"

#include <gtest/gtest.h>

#include <semaphore>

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
    for (proof.update(document); proof.result() == nullptr; proof.update(document)) woken.acquire();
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

  document.commit("Paint");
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

}  // namespace
}  // namespace waydown::editor
