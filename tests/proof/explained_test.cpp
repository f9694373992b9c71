#include <gmock/gmock.h>

#include "tests/proof/answers.hpp"

namespace waydown::proof {
namespace {

std::vector<std::string> messages_of(const std::vector<std::string>& rows, const std::string& objects) {
  std::vector<std::string> messages;
  for (const Problem& finding : prove(test::level_of(rows, objects)).findings)
    messages.push_back(finding.message);
  return messages;
}

using testing::ElementsAre;

TEST(Explained, AWastedKeyNamesTheDoorAndMarksTheStep) {
  const Proof proof = prove(test::level_of({"....", "#.##", "###."}, R"(
      {"id": "key", "type": "key", "x": 1, "y": 0, "color": "red"},
      {"id": "pantry", "type": "door", "x": 1, "y": 1, "key": "red"},
      {"id": "exit", "type": "waydown", "x": 3, "y": 0, "key": "red"})"));
  ASSERT_EQ(proof.findings.size(), 1U);
  EXPECT_EQ(proof.findings[0].message,
            "After the red key is spent on door 'pantry', the way down can never open.");
  EXPECT_EQ(proof.findings[0].moves, "RD");
  EXPECT_THAT(proof.no_return, ElementsAre(Step{{1, 0}, {1, 1}}));
  EXPECT_THAT(proof.unreached, ElementsAre(Rect{3, 2, 1, 1}));
}

TEST(Explained, ADoorThatShutsNamesWhatShutIt) {
  EXPECT_THAT(
      messages_of({"...", ".##"}, R"(
      {"id": "wire", "type": "trigger", "x": 0, "y": 1, "publishes": "alarm"},
      {"id": "gate", "type": "door", "x": 1, "y": 0, "open": true, "on": [{"topic": "alarm", "do": "close"}]},
      {"id": "exit", "type": "waydown", "x": 2, "y": 0})"),
      ElementsAre("After door 'gate' closes at the touch of trigger 'wire', the way down can never be "
                  "reached (door 'gate' stays shut)."));
}

TEST(Explained, OnlyADoorOnTheWayIsBlamed) {
  EXPECT_THAT(messages_of({"....", ".###", ".###"}, R"(
      {"id": "cupboard", "type": "door", "x": 0, "y": 1}, {"id": "gate", "type": "door", "x": 1, "y": 0},
      {"id": "inner", "type": "door", "x": 2, "y": 0}, {"id": "exit", "type": "waydown", "x": 3, "y": 0})"),
              ElementsAre("No play wins: the way down can never be reached (door 'gate' stays shut)."));
}

TEST(Explained, AnUnwinnableLevelSaysWhatWasNeverReached) {
  EXPECT_THAT(messages_of({"...."}, R"(
      {"id": "gate", "type": "door", "x": 1, "y": 0, "key": "gold"}, {"id": "key", "type": "key", "x": 2, "y": 0},
      {"id": "exit", "type": "waydown", "x": 3, "y": 0})"),
              ElementsAre("No play wins: the way down can never be reached (door 'gate' stays shut). Never "
                          "reached: key 'key'.",
                          "No play takes key 'key': the player can never get to it."));
}

TEST(Explained, EachSilentObjectHasItsReason) {
  EXPECT_THAT(messages_of({"...", "..."}, R"({"id": "exit", "type": "waydown", "x": 2, "y": 0},
      {"id": "a", "type": "treasure", "x": 1, "y": 0, "hidden": true},
      {"id": "b", "type": "chest", "x": 1, "y": 1, "key": "red", "publishes": "opened"},
      {"id": "c", "type": "announcer", "on": [{"topic": "opened", "do": "trigger"}]},
      {"id": "d", "type": "button", "x": 0, "y": 1, "on": [{"topic": "game.level_started", "do": "hide"}]})"),
              ElementsAre("No play takes treasure 'a': it is hidden, and nothing shows it.",
                          "No play opens chest 'b': the player never brings it the red key.",
                          "No play sets off announcer 'c': no play publishes 'opened'.",
                          "No play presses button 'd': 'game.level_started' hides it first."));
}

TEST(Explained, ALoopAtTheStartNamesItsTopics) {
  const Proof proof = prove(test::level_of({"."}, R"({"id": "echo", "type": "trigger", "x": 0, "y": 0,
      "once": false, "publishes": "p", "on": [{"topic": "p", "do": "trigger"}]})"));
  EXPECT_EQ(proof.stop, Stop::event_loop);
  EXPECT_EQ(proof.winnable, std::nullopt);
  EXPECT_EQ(proof.findings.at(0).moves, "");
  EXPECT_THAT(proof.findings[0].message,
              testing::StartsWith("The level's start sets off an event loop: p -> p"));
}

}  // namespace
}  // namespace waydown::proof
