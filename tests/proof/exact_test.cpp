#include <gmock/gmock.h>

#include <array>
#include <cstdlib>
#include <tuple>

#include "core/play/rules/turn.hpp"
#include "core/proof/model/machine.hpp"
#include "tests/play/random_level.hpp"
#include "tests/proof/answers.hpp"

namespace waydown::proof {
namespace {

std::map<std::string, int> expected_answers(JsonValue proof) {
  if (const auto loop = proof.find("event_loop")) return {{"event-loop", loop->integer()}};
  std::map<std::string, int> answers;
  const auto solution = proof.find("solution");
  answers[solution ? "solution" : "unwinnable"] = solution ? solution->integer() : -1;
  if (const auto softlock = proof.find("softlock")) answers["softlock"] = softlock->integer();
  for (const JsonField& pupil : proof.at("untaught").fields())
    answers["untaught " + pupil.name] = pupil.value.integer();
  for (const JsonValue id : proof.at("unreachable").items()) answers["unreachable " + id.string()] = -1;
  return answers;
}

TEST(Exact, TheSharedCasesGetTheirAnswers) {
  const int cases = test::for_each_case([](const Level& level, JsonValue line) {
    SCOPED_TRACE(line.at("name").string());
    const Proof proof = prove(level);
    EXPECT_EQ(test::answers_of(proof), expected_answers(line.at("proof")));
    EXPECT_EQ(proof.complete(), !line.at("proof").find("event_loop"));
    test::expect_true_in_play(level, proof);
  });
  EXPECT_EQ(cases, 133);
}

std::vector<std::array<int, 4>> sorted_steps(const Proof& proof) {
  std::vector<std::array<int, 4>> steps;
  for (const Step& step : proof.no_return) steps.push_back({step.from.x, step.from.y, step.to.x, step.to.y});
  std::ranges::sort(steps);
  return steps;
}

/// WAYDOWN_SEEDS asks for a longer run.
unsigned seed_count() {
  const char* asked = std::getenv("WAYDOWN_SEEDS");
  return asked != nullptr ? std::stoul(asked) : 2000;
}

TEST(Exact, ReductionsChangeNoAnswer) {
  std::map<std::string, int> seen;
  for (unsigned seed = 0; seed < seed_count() && !HasFailure(); ++seed) {
    Level level = test::RandomLevels(seed).level();
    if (seed % 100 != 0) level = test::without_loops(level);
    SCOPED_TRACE(level_text(level));
    const Proof reduced = prove(level);
    const Proof whole = prove(level, {.reduce = false});
    EXPECT_EQ(reduced.stop, whole.stop);
    EXPECT_EQ(test::answers_of(reduced), test::answers_of(whole));
    EXPECT_EQ(reduced.unreached, whole.unreached);
    EXPECT_EQ(sorted_steps(reduced), sorted_steps(whole));
    test::expect_true_in_play(level, reduced);
    for (const Problem& finding : reduced.findings) ++seen[finding.kind];
    seen["smaller"] += reduced.states < whole.states ? 1 : 0;
  }
  for (const char* kind : {"unwinnable", "softlock", "untaught", "unreachable", "smaller"}) {
    EXPECT_GE(seen[kind], 20) << kind;
  }
}

void expect_same_as_on_the_bus(const Machine& machine, const play::Game& game) {
  EXPECT_EQ(machine.player(), game.outcome().player);
  EXPECT_EQ(machine.level_over(), game.over());
  for (const play::Figure& figure : game.scene().figures) {
    const Actor& actor = machine.slice().cast.actors[figure.index];
    EXPECT_EQ(std::tuple(machine.area_of(actor), machine.is(actor.hidden), machine.is(actor.gone),
                         machine.is(actor.spent), machine.is(actor.on)),
              std::tuple(figure.area, figure.hidden, figure.gone, figure.spent, figure.open || figure.down))
        << actor.object->id;
  }
}

TEST(Exact, TheTablesAndTheBusPlayTheSameGame) {
  for (unsigned seed = 0; seed < seed_count() / 4 && !HasFailure(); ++seed) {
    test::RandomLevels random(seed);
    const Level level = test::without_loops(random.level());
    SCOPED_TRACE(level_text(level));
    const Wiring wiring(level);
    const Board board(level, wiring.cast);
    Machine machine(wiring, board, whole_level(wiring));
    std::vector<Word> state(machine.words());
    machine.begin(state.data());
    play::Game game = test::played(level, "");
    for (const char letter : random.letters("UDLRRW", 40)) {
      expect_same_as_on_the_bus(machine, game);
      if (game.over()) break;
      game.move(letter);
      machine.turn(state.data(), play::step_of(letter));
    }
  }
}

/// The other way round: whatever random play on the real bus comes upon, the proof must allow.
TEST(Exact, NoPlayContradictsAProof) {
  for (unsigned seed = 0; seed < seed_count() / 10 && !HasFailure(); ++seed) {
    test::RandomLevels random(seed);
    const Level level = test::without_loops(random.level());
    SCOPED_TRACE(level_text(level));
    const Proof proof = prove(level);
    const std::map<std::string, int> answers = test::answers_of(proof);
    play::Game game = test::played(level, "");
    for (const char letter : random.letters("UDLRRW", 100)) {
      game.move(letter);
      for (const Rect run : proof.unreached) EXPECT_FALSE(run.contains(game.outcome().player));
    }
    if (game.outcome().won) {
      EXPECT_GE(game.outcome().turns, answers.at("solution"));
    }
    for (const play::Figure& figure : game.scene().figures) {
      EXPECT_FALSE((figure.gone || figure.spent || figure.down) &&
                   answers.contains("unreachable " + figure.object->id));
    }
  }
}

TEST(Exact, TheHardLevelsAreProved) {
  for (const auto& [name, moves] :
       {std::pair{"sixteen-keys", 108}, {"twelve-rooms", 124}, {"twelve-rooms-all-treasure", 124}}) {
    SCOPED_TRACE(name);
    const Path file = test::source_path("tests/data/hard/" + std::string(name) + ".level.json");
    const Level level = test::or_throw(load_level(file)).level;
    const Proof proof = prove(level, {.max_states = 400'000});
    EXPECT_TRUE(proof.complete());
    EXPECT_THAT(test::answers_of(proof), testing::ElementsAre(testing::Pair("solution", moves)));
    test::expect_true_in_play(level, proof);
  }
}

}  // namespace
}  // namespace waydown::proof
