#include <gmock/gmock.h>

#include <array>
#include <tuple>

#include "core/proof/model/machine.hpp"
#include "tests/play/random_level.hpp"
#include "tests/proof/answers.hpp"
#include "tests/proof/random_dungeon.hpp"

namespace waydown::proof {
namespace {

using Kind = test::RandomDungeons::Kind;

std::map<std::string, int> expected_answers(JsonValue proof) {
  if (const auto loop = proof.find("event_loop")) return {{"event-loop", loop->integer()}};
  std::map<std::string, int> answers;
  const auto solution = proof.find("solution");
  answers[solution ? "solution" : "unwinnable"] = solution ? solution->integer() : -1;
  if (const auto softlock = proof.find("softlock")) answers["softlock"] = softlock->integer();
  for (const JsonField& pupil : proof.at("untaught").fields())
    answers["untaught " + pupil.name] = pupil.value.integer();
  for (const JsonValue id : proof.at("unreachable").items()) answers["unreachable " + id.string()] = -1;
  if (!proof.find("claims")) return answers;
  for (const JsonValue claim : proof.at("claims").items()) {
    std::vector<JsonValue> parts;
    for (const JsonValue part : claim.items()) parts.push_back(part);
    answers[parts[0].string() + " " + parts[1].string()] = parts[2].integer();
  }
  for (const JsonField& mechanic : proof.at("untaught_mechanics").fields()) {
    answers["untaught-mechanic " + mechanic.name] = mechanic.value.integer();
  }
  return answers;
}

void expect_shared_answers(const Level& level, JsonValue line) {
  SCOPED_TRACE(line.at("name").string());
  const Proof proof = prove(level);
  std::map<std::string, int> answers = test::answers_of(proof);
  std::erase_if(answers, [](const auto& answer) {
    return answer.first.starts_with("untouched-pupil") || answer.first.starts_with("unused-lesson");
  });
  EXPECT_EQ(answers, expected_answers(line.at("proof")));
  EXPECT_EQ(proof.complete(), !line.at("proof").find("event_loop"));
  EXPECT_TRUE(proof.shortest);
  test::expect_true_in_play(level, proof);
  const Proof by_diagram = prove(level, {.quick = true, .method = Method::diagram});
  if (by_diagram.complete()) {
    EXPECT_EQ(test::verdicts_of(by_diagram), test::verdicts_of(proof));
  }
}

TEST(Exact, TheSharedCasesGetTheirAnswers) {
  EXPECT_EQ(test::for_each_case(expect_shared_answers), 133);
  EXPECT_EQ(test::for_each_case(expect_shared_answers, 2), 223);
}

std::set<std::array<int, 4>> steps_of(const Proof& proof) {
  std::set<std::array<int, 4>> steps;
  for (const Step& step : proof.no_return) steps.insert({step.from.x, step.from.y, step.to.x, step.to.y});
  return steps;
}

/// Every method against the search in which nothing is reduced.
class Methods : public testing::Test {
 protected:
  void compare(const Level& level) {
    SCOPED_TRACE(level_text(level));
    const Proof whole = prove(level, {.max_states = 30'000, .reduce = false});
    if (!whole.complete() && whole.stop != Stop::event_loop) return;
    for (const Problem& finding : whole.findings) ++seen_[finding.kind];

    const Proof reduced = prove(level, {.method = Method::search});
    EXPECT_EQ(reduced.stop, whole.stop);
    EXPECT_EQ(test::answers_of(reduced), test::answers_of(whole));
    EXPECT_EQ(test::verdicts_of(reduced), test::verdicts_of(whole));
    EXPECT_EQ(steps_of(reduced), steps_of(whole));
    EXPECT_EQ(reduced.unreached, whole.unreached);
    test::expect_true_in_play(level, reduced);
    seen_["smaller"] += reduced.states < whole.states ? 1 : 0;
    if (whole.stop == Stop::event_loop) return;

    // It is sound where it is not complete: with wanderers it carries plays over, and bounds the rest.
    const Proof quick = prove(level, {.max_states = 300'000, .quick = true, .method = Method::diagram});
    EXPECT_THAT(test::verdicts_of(quick), testing::IsSubsetOf(test::verdicts_of(whole)));
    EXPECT_EQ(quick.winnable.value_or(*whole.winnable), whole.winnable);
    test::expect_true_in_play(level, quick);
    if (!quick.complete()) return;
    ++seen_["by diagram"];
    EXPECT_EQ(test::verdicts_of(quick), test::verdicts_of(whole));
    for (const Rect run : quick.unreached) {
      EXPECT_TRUE(std::ranges::any_of(whole.unreached, [&](Rect other) { return other.contains(run); }));
    }
    if (!quick.shortest) {
      EXPECT_EQ(test::answers_of(prove(level, {.method = Method::diagram})), test::answers_of(whole));
    }
  }

  void compare_all(Kind kind, unsigned share) {
    unsigned levels = 0;
    test::for_each_seed(share, [&](unsigned seed) {
      compare(test::RandomDungeons(seed).level(kind));
      ++levels;
    });
    for (const char* name :
         {"unwinnable", "softlock", "unreachable", "skippable", "out-of-order", "missable", "smaller"}) {
      EXPECT_GE(seen_[name], levels / 150) << name;
    }
    EXPECT_GE(seen_["by diagram"], levels * 2 / 3);
  }

  std::map<std::string, unsigned> seen_;
};

TEST_F(Methods, AgreeOnFormat1) {
  test::for_each_seed(2, [this](unsigned seed) {
    const Level level = test::RandomLevels(seed).level();
    compare(seed % 100 == 99 ? level : test::without_loops(level));
  });
}

TEST_F(Methods, AgreeOnCrowdedLevels) { compare_all(Kind::crowded, 2); }
TEST_F(Methods, AgreeOnRoomsAndRings) { compare_all(Kind::rooms, 4); }
TEST_F(Methods, AgreeOnSeveralCrates) { compare_all(Kind::crates, 10); }
TEST_F(Methods, AgreeOnRandomTypes) { compare_all(Kind::random_types, 2); }

void expect_same_as_on_the_bus(const Machine& machine, const Word* state, const play::Game& game) {
  const Model& model = machine.model();
  const auto value = [&](VariableId variable) { return machine.slice().cells[variable].read(state); };
  EXPECT_EQ(model.board.tile_of(machine.spot_in(state)), game.outcome().player);
  EXPECT_EQ(value(model.health), game.outcome().health);
  EXPECT_EQ(value(model.treasure), game.outcome().treasures);
  for (const play::Figure& figure : game.scene().figures) {
    const Instance& instance = model.instances()[figure.index];
    for (int slot = 0; slot < std::ssize(instance.variant->variables); ++slot) {
      EXPECT_TRUE(instance.variable(slot) == no_variable ||
                  value(instance.variable(slot)) == figure.values[slot])
          << instance.object->id;
    }
    EXPECT_TRUE(!instance.moves() ||
                model.unpacked(value(model.position_of(instance))) == figure.area.corner());
  }
}

TEST(Exact, TheTablesAndTheBusPlayTheSameGame) {
  test::for_each_seed(2, [](unsigned seed) {
    test::RandomDungeons random(seed);
    const Level level = random.level(static_cast<Kind>(std::min(seed % 6, 3U)));
    SCOPED_TRACE(level_text(level));
    const Options options;
    Budget budget(options);
    const Model model(level, budget);
    Machine machine(Dependencies(model, Wanderers::real).whole_level({}));
    std::vector<Word> state = machine.start();
    Ending ending = machine.start_ending();
    play::Game game = test::played(level, "");
    for (int turn = 0; turn < 40 && ending != Ending::event_loop && !HasFailure(); ++turn) {
      expect_same_as_on_the_bus(machine, state.data(), game);
      if (game.over()) break;
      const char letter = "UDLRRW"[random.below(6)];
      game.move(letter);
      ending = machine.turn(state.data(), turn_letters.find(letter));
    }
    EXPECT_EQ(std::tuple(ending == Ending::won, ending == Ending::lost, ending == Ending::event_loop),
              std::tuple(game.outcome().won, game.outcome().lost, game.error().has_value()));
  });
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
