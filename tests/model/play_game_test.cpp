#include <gmock/gmock.h>

#include "core/level/level_file.hpp"
#include "editor/model/play/game_state.hpp"
#include "editor/model/play/play_mode.hpp"

namespace waydown::editor {
namespace {

class PlayingADungeon : public testing::Test {
 protected:
  PlayingADungeon() {
    workspace.project = Project(corridor(R"({"id": "out", "type": "waydown", "x": 1, "y": 0})"));
    workspace.project.add_level(corridor(R"(
        {"id": "bat", "type": "monster", "x": 1, "y": 0, "health": 2, "damage": 1, "publishes_defeat": "kill"},
        {"id": "kills", "type": "counter", "count": 3, "on": [{"topic": "kill", "do": "trigger"}]},
        {"id": "up", "type": "stairs", "x": 1, "y": 0, "to": "top"},
        {"id": "top", "type": "decor", "x": 6, "y": 0},
        {"id": "gem", "type": "treasure", "x": 6, "y": 0},
        {"id": "pit", "type": "spikes", "x": 7, "y": 0, "damage": 9})"));
    EXPECT_TRUE(workspace.project.show(0));
    workspace.play({});
    mode.update(0);
  }
  static Level corridor(const std::string& objects) {
    return parse_level(
               R"({"format": "waydown-level", "version": 2, "width": 8, "height": 1, "tiles": ["........"],
        "objects": [{"id": "start", "type": "start", "x": 0, "y": 0}, )" +
               objects + "]}")
        .value()
        .level;
  }
  void step_right(int times) {
    for (int i = 0; i < times; ++i) {
      mode.session().move('R');
      mode.update(0);
    }
  }
  std::vector<std::string> states() {
    const play::Game& game = mode.session().game();
    const StateRows rows = state_rows(game.level());
    std::vector<std::string> texts;
    for (const auto* list : {&rows.tallies, &rows.flags}) {
      for (const StateRow& row : *list) {
        const Object& object = game.level().objects[row.object];
        texts.push_back(object.id + ": " + state_text(object, row, game.values_of(row.object)));
      }
    }
    return texts;
  }

  Workspace workspace;
  PlayMode mode{workspace};
};

TEST_F(PlayingADungeon, LeavingLandsOnTheLevelThatWasPlayedAndTheGameGoesOn) {
  step_right(2);
  mode.leave();
  EXPECT_EQ(workspace.mode, Mode::edit);
  EXPECT_EQ(workspace.project.current(), 1U);
  mode.enter();
  EXPECT_EQ(mode.session().moves(), "RR");
}

TEST_F(PlayingADungeon, TheFirstTabHasTalliesAndFlags) {
  EXPECT_EQ(mode.session().debugger().tab, DebugTab::game);
  step_right(2);
  EXPECT_THAT(states(), testing::ElementsAre("bat: wounds 1 of 2", "kills: tally 0 of 3", "gem: there"));
  EXPECT_GT(mode.stage().hurt(), 0);
  step_right(2);
  EXPECT_THAT(states(), testing::ElementsAre("bat: gone", "kills: tally 1 of 3", "gem: gone"));
}

TEST_F(PlayingADungeon, ThePlayerWalksOntoStairsAndAppearsAtTheOtherEnd) {
  step_right(4);
  mode.update(Stage::step_seconds / 2);
  EXPECT_FLOAT_EQ(mode.stage().player().x, 0.5F);
  mode.update(Stage::step_seconds);
  EXPECT_FLOAT_EQ(mode.stage().player().x, 6);
  EXPECT_LT(mode.stage().player_size(), 1);
  mode.update(Stage::longest_seconds);
  EXPECT_FLOAT_EQ(mode.stage().player_size(), 1);
}

TEST_F(PlayingADungeon, ALostLevelStartsAgainWithFullHealth) {
  step_right(5);
  EXPECT_TRUE(mode.session().game().outcome().lost);
  mode.session().restart_level();
  EXPECT_EQ(mode.session().game().outcome().level, 1U);
  EXPECT_EQ(mode.session().game().outcome().health, 3);
}

}  // namespace
}  // namespace waydown::editor
