#include "editor/model/play/play_mode.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "core/trace/findings.hpp"
#include "editor/model/play/tour.hpp"
#include "tests/support/files.hpp"

namespace waydown::editor {
namespace {

class PlayModeTest : public testing::Test {
 protected:
  PlayModeTest() {
    for (const std::string name : {"cellar.level.json", "crypt.level.json", "tour.campaign.json"}) {
      folder.write(name, read_file(builtin_path("levels/tour/" + name)).value());
    }
    workspace.project = Project::open(folder / "tour.campaign.json").value();
  }
  void play(PlayRequest request, std::string_view moves = {}) {
    workspace.play(std::move(request));
    mode.update(0);
    for (const char letter : moves) session.move(letter);
    mode.update(0);
  }
  void watch_to_the_end() {
    while (session.running()) mode.update(0.2);
  }
  void edit(const std::function<void(Level&)>& change) {
    Level level = workspace.project.document().level();
    change(level);
    workspace.project.document().apply("Edit", level);
  }
  play::Replay save_replay() {
    mode.save_replay();
    std::exchange(workspace.file_request, std::nullopt).value().chosen(replay_file);
    return play::load_replay(replay_file).value().replay;
  }
  std::ptrdiff_t lines_of(std::string_view source) const {
    return std::ranges::count(session.game().outcome().crawl, source, &play::CrawlLine::source);
  }
  std::vector<std::string> findings_of_stop(std::size_t index) {
    mode.go_to_tour_stop(index);
    watch_to_the_end();
    std::vector<std::string> found;
    for (const trace::Finding& finding : trace::findings(session.debugger().trace())) {
      found.push_back(std::string(name_of(finding.kind)) + " " + finding.owner_class);
    }
    return found;
  }
  std::string selected_ref() const {
    const trace::Trace& trace = session.debugger().trace();
    return std::string(trace.text[trace.objects.at(session.debugger().selection().object).ref]);
  }

  test::TempFolder folder;
  Path replay_file = folder / "run.replay.json";
  Workspace workspace;
  PlayMode mode{workspace};
  PlaySession& session = mode.session();
};

TEST_F(PlayModeTest, SwitchingBackGoesOnUnlessTheLevelWasEdited) {
  play({}, "RR");
  mode.enter();
  EXPECT_EQ(session.position(), 2U);
  edit([](Level& level) { level.objects.edit(0).place = Rect{1, 2}; });
  mode.enter();
  EXPECT_EQ(session.game().outcome().player, (Tile{1, 2}));
}

TEST_F(PlayModeTest, ALevelWithErrorsIsRefusedButDoesNotBlockTheOnesBefore) {
  ASSERT_TRUE(workspace.project.show(1));
  edit([](Level& level) { level.objects = {}; });
  play({.level = 1});
  EXPECT_FALSE(mode.playing());
  EXPECT_THAT(mode.refusal().value().cause, testing::HasSubstr("start"));
  play({}, "RRRRRRRRRRRR");
  EXPECT_TRUE(session.game().outcome().won);
  EXPECT_THAT(workspace.notices.back().text, testing::HasSubstr("The crypt"));
}

TEST_F(PlayModeTest, ASavedReplayPassesUntilAnEditBreaksIt) {
  mode.choose_teardown(play::Teardown::flush_objects);
  play({}, "RRRRRRRRRRRRHD");
  const play::Replay replay = save_replay();
  EXPECT_EQ(replay.source, "tour.campaign.json");
  EXPECT_EQ(replay.moves, "RRRRRRRRRRRRHD");
  EXPECT_EQ(replay.teardown, play::Teardown::flush_objects);

  mode.open_replay(replay_file);
  EXPECT_EQ(mode.replay_verdict(), std::nullopt);
  watch_to_the_end();
  EXPECT_EQ(mode.replay_verdict(), "");
  edit([](Level& level) { level.objects.edit(1).set("messages", std::vector<std::string>{"Changed."}); });
  mode.open_replay(replay_file);
  watch_to_the_end();
  EXPECT_THAT(mode.replay_verdict().value(), testing::HasSubstr("Changed."));
}

TEST_F(PlayModeTest, ARunFromALaterLevelIsSavedAsThatLevelsReplay) {
  play({.level = 1}, "RD");
  const play::Replay replay = save_replay();
  EXPECT_EQ(replay.source, "crypt.level.json");
  EXPECT_EQ(replay.expect.level, 0);
}

TEST_F(PlayModeTest, ARunThatNoFileCanRepeatIsNotSaved) {
  play({.from = Tile{5, 5}}, "R");
  EXPECT_EQ(session.game().outcome().player, (Tile{6, 5}));
  mode.save_replay();
  EXPECT_THAT(workspace.notices.back().text, testing::HasSubstr("began at the cursor"));
  edit([](Level& level) { level.name = "Not saved"; });
  play({}, "R");
  mode.save_replay();
  EXPECT_THAT(workspace.notices.back().text, testing::HasSubstr("save it first"));
  EXPECT_FALSE(workspace.file_request);
}

TEST_F(PlayModeTest, AReplayThatCannotBeOpenedLeavesTheGameRunning) {
  play({}, "RR");
  mode.open_replay(folder.write(
      "a.replay.json", R"({"format": "waydown-replay", "version": 1, "source": "gone.json", "moves": "R"})"));
  EXPECT_THAT(workspace.notices.back().text, testing::HasSubstr("gone.json"));
  EXPECT_EQ(session.position(), 2U);
}

TEST_F(PlayModeTest, PickingGoesThroughTheFiguresOnATileGhostsFirst) {
  ASSERT_TRUE(workspace.project.show(1));
  edit([](Level& level) { level.objects.push_back({.id = "urn", .place = Rect{5, 2}}); });
  mode.choose_teardown(play::Teardown::none);
  play({}, "RRRRRRRRRRRR");
  mode.pick({5, 2}, false);
  EXPECT_EQ(selected_ref(), "statue");
  mode.pick({5, 2}, false);
  EXPECT_EQ(selected_ref(), "urn");
  mode.pick({0, 0}, false);
  EXPECT_EQ(session.debugger().selection().object, trace::none);
}

TEST_F(PlayModeTest, EachStopOfTheTourShowsWhatItSays) {
  findings_of_stop(0);
  EXPECT_EQ(lines_of("key"), 3);
  EXPECT_EQ(selected_ref(), "key");
  findings_of_stop(1);
  EXPECT_EQ(lines_of("key"), 1);

  EXPECT_THAT(findings_of_stop(2), testing::Contains("ghost Decor"));
  EXPECT_EQ(selected_ref(), "statue");
  EXPECT_GT(mode.stage().ghost_count(), 0U);

  EXPECT_THAT(findings_of_stop(3), testing::Contains("lost-listener Crawl"));
  EXPECT_EQ(lines_of("gate"), 0);

  EXPECT_THAT(findings_of_stop(4), testing::IsSupersetOf({"ghost Map", "ghost Controls"}));
  EXPECT_EQ(session.game().scene().maps.size(), 2U);
  EXPECT_EQ(mode.stage().ghost_count(), 0U);

  EXPECT_THAT(findings_of_stop(5), testing::IsEmpty());
  EXPECT_EQ(lines_of("gate"), 1);
  EXPECT_EQ(session.game().scene().maps.size(), 1U);
  EXPECT_EQ(tour_stops().size(), 6U);
}

}  // namespace
}  // namespace waydown::editor
