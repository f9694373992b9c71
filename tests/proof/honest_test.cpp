#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/proof/answers.hpp"

namespace waydown::proof {
namespace {

using testing::HasSubstr;

/// A corridor with a treasure beside each tile. They feed a counter, which `hearer` listens to.
Level treasury(int treasures, int count, const std::string& hearer) {
  std::string objects = hearer + fmt::format(R"(, {{"id": "hoard", "type": "counter", "count": {},
      "publishes": "rich", "on": [{{"topic": "loot", "do": "trigger"}}]}})",
                                             count);
  for (int x = 0; x < treasures; ++x) {
    objects +=
        fmt::format(R"(, {{"id": "t{0}", "type": "treasure", "x": {0}, "y": 1, "publishes": "loot"}})", x);
  }
  return test::level_of({std::string(treasures, '.'), std::string(treasures, '.')}, objects);
}

const std::string exit_for_the_rich =
    R"({"id": "exit", "type": "waydown", "on": [{"topic": "rich", "do": "trigger"}]})";
const std::string exit_for_all = R"({"id": "exit", "type": "waydown", "x": 29, "y": 0})";

TEST(Honest, ASpentBudgetClaimsNothingAndSaysWhatGrew) {
  const Proof proof = prove(treasury(10, 10, exit_for_the_rich), {.max_states = 300});
  EXPECT_EQ(proof.stop, Stop::out_of_states);
  EXPECT_EQ(proof.states, 300U);
  EXPECT_EQ(proof.winnable, std::nullopt);
  EXPECT_TRUE(proof.findings.empty());
  EXPECT_TRUE(proof.unreached.empty());
  EXPECT_THAT(proof.unknown, HasSubstr("10 treasures feed one counter"));
}

TEST(Honest, MemoryTimeAndTheUserCanEachStopIt) {
  const Level level = treasury(30, 30, exit_for_the_rich);
  EXPECT_EQ(prove(level, {.max_bytes = 100'000}).stop, Stop::out_of_memory);
  EXPECT_EQ(prove(level, {.deadline = std::chrono::steady_clock::now()}).stop, Stop::out_of_time);
  std::vector<std::size_t> progress;
  const auto go_on = [&](std::size_t states) {
    progress.push_back(states);
    return progress.size() < 2;
  };
  const Proof cancelled = prove(level, {.go_on = go_on, .method = Method::search});
  EXPECT_EQ(cancelled.stop, Stop::cancelled);
  ASSERT_EQ(progress.size(), 2U);
  EXPECT_LT(progress[0], progress[1]);
  EXPECT_EQ(cancelled.winnable, std::nullopt);
}

TEST(Honest, WhateverTheBudgetAllThatIsSaidIsTrue) {
  test::for_each_case([](const Level& level, JsonValue line) {
    SCOPED_TRACE(line.at("name").string());
    const Proof whole = prove(level);
    if (!whole.complete()) return;
    EXPECT_TRUE(prove(level, {.max_states = whole.states}).complete());
    for (const std::size_t budget : {whole.states / 8, whole.states / 2, whole.states * 99 / 100}) {
      const Proof part = prove(level, {.max_states = budget});
      EXPECT_EQ(part.winnable.value_or(*whole.winnable), whole.winnable);
      EXPECT_THAT(test::verdicts_of(part), testing::IsSubsetOf(test::verdicts_of(whole)));
      EXPECT_TRUE(!part.complete() || test::verdicts_of(part) == test::verdicts_of(whole));
      if (part.shortest) {
        EXPECT_THAT(test::answers_of(part), testing::IsSubsetOf(test::answers_of(whole)));
      }
    }
  });
}

TEST(Reductions, ACounterThatNoWinNeedsCostsFewStates) {
  const Proof fed = prove(treasury(30, 30, exit_for_all), {.max_states = 2000});
  EXPECT_TRUE(fed.complete());
  EXPECT_TRUE(fed.findings.empty());
  const Proof starved = prove(treasury(30, 31, exit_for_all));
  EXPECT_TRUE(starved.complete());
  EXPECT_EQ(starved.findings.at(0).message, "No play sets off counter 'hoard': its tally never reaches 31.");
}

TEST(Reductions, ManyTeachersAndManyPlatesForOneDoorDoNotMultiplyTheStates) {
  std::string objects = exit_for_all + R"(, {"id": "gate", "type": "door", "x": 28, "y": 0, "h": 3,
      "on": [{"topic": "open", "do": "open"}]})";
  for (int x = 0; x < 25; ++x) {
    objects += fmt::format(R"(, {{"id": "sign{0}", "type": "announcer", "x": {0}, "y": 1}},
        {{"id": "plate{0}", "type": "button", "x": {0}, "y": 2, "publishes": "open", "taught_by": "sign{0}"}})",
                           x);
  }
  const Level level = test::level_of(std::vector<std::string>(3, std::string(30, '.')), objects);
  const Proof proof = prove(level, {.max_states = 200});
  EXPECT_TRUE(proof.complete());
  EXPECT_EQ(proof.findings.size(), 25U);
  test::expect_true_in_play(level, proof);
}

TEST(Reductions, AStateMaySpanSeveralWords) {
  std::string objects = R"({"id": "exit", "type": "waydown", "x": 201, "y": 0})";
  for (int x = 1; x < 200; x += 2) {
    objects += fmt::format(R"(, {{"id": "k{0}", "type": "key", "x": {0}, "y": 0, "color": "c{0}"}},
        {{"id": "d{0}", "type": "door", "x": {1}, "y": 0, "key": "c{0}"}})",
                           x, x + 1);
  }
  const Proof proof = prove(test::level_of({std::string(202, '.')}, objects), {.method = Method::search});
  EXPECT_EQ(proof.solution, std::string(201, 'R'));
  // The furthest tile so far, and any tile up to it.
  EXPECT_EQ(proof.states, 201U * 202 / 2);
}

}  // namespace
}  // namespace waydown::proof
