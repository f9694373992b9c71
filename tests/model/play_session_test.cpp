#include "editor/model/play/play_session.hpp"

#include <gmock/gmock.h>

#include <random>

#include "core/trace/findings.hpp"
#include "editor/model/play/stage.hpp"

namespace waydown::editor {
namespace {

constexpr std::string_view through_the_cellar = "RRRRRRRRRRRR";
constexpr std::string_view to_the_slab = "RRRDDRR";

class PlaySessionTest : public testing::Test {
 protected:
  void start(play::Teardown teardown, std::string_view watched = {}) {
    PlayPlan plan = plan_for_file(builtin_path("levels/tour/tour.campaign.json")).value();
    plan.setup.teardown = teardown;
    plan.moves = watched;
    ASSERT_TRUE(session.start(std::move(plan)));
    stage.update(session, 0);
  }
  void play(std::string_view moves) {
    for (const char letter : moves) {
      session.move(letter);
      stage.update(session, 0);
    }
  }
  void pass(double seconds) {
    for (int frame = 0; frame < seconds * 20; ++frame) session.update(0.05);
    stage.update(session, seconds);
  }
  play::Outcome outcome_after(std::string_view moves) const {
    play::Game game = play::Game::start(session.plan().setup).value();
    game.play(moves);
    return game.outcome();
  }
  const play::Outcome& shown() const { return session.game().outcome(); }
  const std::string& id_of(std::size_t figure) const { return stage.figure(figure).object->id; }

  PlaySession session;
  Debugger& debugger = session.debugger();
  Stage stage;
};

TEST_F(PlaySessionTest, TheGameFollowsTheDebuggersCursorBothWays) {
  start(play::Teardown::none);
  play(through_the_cellar);
  play(to_the_slab);
  for (const int turn : {3, 17, 0, 12, 11, 19}) {
    while (debugger.turn() != turn) debugger.step(Stride::turn, debugger.turn() < turn ? 1 : -1);
    session.update(0);
    EXPECT_EQ(shown(), outcome_after(session.moves().substr(0, turn))) << turn;
  }
}

TEST_F(PlaySessionTest, WithinTheWinningTurnTheOldLevelIsShownUntilTheNextBegins) {
  start(play::Teardown::scoped);
  play(through_the_cellar);
  const trace::Index opened = debugger.trace().scopes.back().opened;
  debugger.seek(opened);
  session.update(0);
  EXPECT_EQ(shown().level, 0U);
  debugger.seek(opened + 1);
  session.update(0);
  EXPECT_EQ(shown().level, 1U);
}

TEST_F(PlaySessionTest, AnyRunOfRewindsAndMovesEndsAsItsOneBranchWould) {
  for (const play::Teardown teardown :
       {play::Teardown::scoped, play::Teardown::none, play::Teardown::new_bus}) {
    start(teardown);
    play(through_the_cellar);
    std::mt19937 random(static_cast<unsigned>(teardown));
    for (int step = 0; step < 60; ++step) {
      if (random() % 6 == 0) debugger.seek(debugger.trace().size() - random() % 60);
      play(play::move_letters.substr(random() % 7, 1));
    }
    session.resume();
    EXPECT_EQ(shown(), outcome_after(session.moves()));
    PlaySession straight;
    ASSERT_TRUE(straight.start(session.plan()));
    for (const char letter : session.moves()) straight.move(letter);
    EXPECT_EQ(debugger.trace().size(), straight.debugger().trace().size());
    EXPECT_EQ(trace::findings(debugger.trace()), trace::findings(straight.debugger().trace()));
  }
}

TEST_F(PlaySessionTest, HistoryAndQueryInThePastKeepTheLaterMoves) {
  start(play::Teardown::scoped);
  play("RRRUU");
  session.seek(2);
  play("QH");
  EXPECT_EQ(shown(), outcome_after("RRQH"));
  EXPECT_TRUE(session.rewound());
  session.resume();
  EXPECT_EQ(shown(), outcome_after("RRQHRUU"));
  EXPECT_FALSE(session.rewound());
}

TEST_F(PlaySessionTest, RestartKeepsTheLevelsBefore) {
  start(play::Teardown::none);
  play(through_the_cellar);
  play(to_the_slab);
  session.restart_level();
  EXPECT_EQ(session.moves(), through_the_cellar);
  EXPECT_EQ(shown(), outcome_after(through_the_cellar));
  EXPECT_TRUE(debugger.at_end());
  session.restart();
  EXPECT_EQ(session.moves(), "");
  EXPECT_EQ(shown(), outcome_after(""));
}

TEST_F(PlaySessionTest, AnotherTeardownPlaysTheSameMovesAgain) {
  start(play::Teardown::scoped);
  play(through_the_cellar);
  play(to_the_slab);
  EXPECT_TRUE(trace::findings(debugger.trace()).empty());
  session.set_teardown(play::Teardown::none);
  EXPECT_EQ(shown().turns, 19);
  EXPECT_FALSE(trace::findings(debugger.trace()).empty());
  std::vector<std::string> haunting;
  for (const play::CrawlLine& line : shown().crawl) {
    if (session.said_by_ghost(line) && line.source == "statue") haunting.push_back(line.text);
  }
  EXPECT_EQ(haunting.size(), 1U) << "its line in the cellar was no ghost's";
}

TEST_F(PlaySessionTest, ABreakpointHoldsTheUsersMovesUntilResumed) {
  start(play::Teardown::scoped);
  debugger.toggle_breakpoint({.on = Breakpoint::On::topic, .topic = "plate.pressed"});
  play("RRRR");
  EXPECT_TRUE(session.stopped_at());
  EXPECT_EQ(session.moves(), "RR");
  session.resume();
  play("R");
  EXPECT_EQ(shown().turns, 3);
}

TEST_F(PlaySessionTest, AReplayRunsAtItsSpeedAndStopsAtBreakpointsEachTime) {
  debugger.toggle_breakpoint({.on = Breakpoint::On::topic, .topic = "plate.pressed"});
  start(play::Teardown::scoped, through_the_cellar);
  pass(5);
  EXPECT_EQ(session.position(), 2U);
  EXPECT_FALSE(session.running());
  session.resume();
  pass(0.5);
  EXPECT_THAT(session.position(), testing::AllOf(testing::Ge(4U), testing::Le(6U)));
  session.speed = 8;
  pass(0.25);
  EXPECT_TRUE(session.finished());

  session.run();
  pass(5);
  EXPECT_EQ(session.position(), 2U);
  EXPECT_TRUE(session.stopped_at());
  session.seek(12);
  EXPECT_EQ(shown().level, 1U);
  EXPECT_FALSE(session.stopped_at());
}

TEST_F(PlaySessionTest, AnEventLoopStopsPlayWithoutFloodingTheTrace) {
  const Object echo{.id = "echo",
                    .type = "trigger",
                    .place = Rect{1, 0},
                    .publishes = "ping",
                    .on = {{"ping", "trigger"}},
                    .fields = {{"once", 0}}};
  const Level level{.width = 2,
                    .height = 1,
                    .tiles = {".."},
                    .objects = {{.id = "start", .type = "start", .place = Rect{}}, echo}};
  ASSERT_TRUE(session.start({.setup = {.levels = {level}}, .files = {Path()}}));
  session.move('R');
  EXPECT_EQ(session.game().error().value().kind, "event-loop");
  EXPECT_FALSE(session.can_move());
  EXPECT_TRUE(debugger.trace().partial());
  EXPECT_LT(debugger.trace().size(), 400'000U);
  session.restart_level();
  EXPECT_TRUE(session.can_move());
  EXPECT_FALSE(debugger.trace().partial());
}

TEST_F(PlaySessionTest, ThePlayerAndMonstersSlideBetweenTiles) {
  start(play::Teardown::scoped);
  const std::size_t rat = stage.figures_at({12, 6}, false).at(0);
  play("R");
  stage.update(session, Stage::step_seconds / 2);
  EXPECT_EQ(stage.player(), (art::Point{2.5F, 4}));
  EXPECT_EQ(stage.box(rat).min, (art::Point{12.5F, 6}));
  pass(1);
  EXPECT_EQ(stage.player(), (art::Point{3, 4}));
  EXPECT_THAT(stage.figures_at({13, 6}, false), testing::ElementsAre(rat));
  EXPECT_FALSE(stage.animating());
}

TEST_F(PlaySessionTest, EachDeliveryPulsesFromItsSenderToItsHearer) {
  start(play::Teardown::none);
  play(through_the_cellar);
  play(to_the_slab);
  std::vector<std::string> pulses;
  for (const Pulse& pulse : stage.pulses()) {
    pulses.push_back(id_of(pulse.from.value()) + ">" + id_of(pulse.to) + (pulse.to_ghost ? " ghost" : ""));
  }
  EXPECT_THAT(pulses, testing::ElementsAre("slab>statue ghost", "slab>gate"));
  pass(2);
  EXPECT_TRUE(stage.pulses().empty());
  session.seek(5);
  pass(0.05);
  EXPECT_FALSE(stage.held_pulse()) << "a move that merely ends in a delivery points at nothing";
  session.resume();

  for (int steps = 0; steps < 50 && !(stage.held_pulse() && stage.held_pulse()->topic == "plate.pressed");
       ++steps) {
    debugger.step(Stride::delivery, -1);
    pass(0.05);
  }
  EXPECT_EQ(id_of(stage.held_pulse().value().to), "gate");
}

}  // namespace
}  // namespace waydown::editor
