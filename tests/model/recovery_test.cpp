#include "editor/model/files/recovery.hpp"

#include <gmock/gmock.h>

#include "core/level/limits.hpp"
#include "editor/model/files/recovery_file.hpp"
#include "editor/model/files/saving.hpp"
#include "tests/model/open_project.hpp"

namespace waydown::editor {
namespace {

class AfterAKill : public OpenProject {
 protected:
  void autosave() {
    recovery->autosave(workspace);
    ASSERT_TRUE(recovery->finish());
  }
  void restart() {
    recovery.emplace(folder / "recovery");
    workspace = {};
    recovery->offer(workspace);
  }

  std::optional<Recovery> recovery{std::in_place, folder / "recovery"};
};

TEST_F(AfterAKill, EditsComeBackOnTopOfTheirFiles) {
  for (const char* name : {"a", "b"}) write_level(name, name);
  open_file(workspace, write_campaign(R"("a", "b")"));
  rename("a, edited");
  workspace.project.add_level(named("new"));
  autosave();
  restart();
  answer("Recover");
  restart();  // killed again at once
  answer("Recover");
  EXPECT_THAT(titles(), testing::ElementsAre("a, edited", "new", "b"));
  EXPECT_EQ(workspace.project.current(), 1U);
  EXPECT_EQ(name_in("a"), "a");
  save_project(workspace);
  EXPECT_EQ(name_in("a"), "a, edited");
  autosave();
  restart();
  EXPECT_TRUE(workspace.questions.empty());
}

TEST_F(AfterAKill, TheOfferStandsUntilItIsDiscarded) {
  rename("Mine");
  autosave();
  restart();
  answer("Ask next time");
  recovery->discard();
  restart();
  answer("Discard");
  EXPECT_TRUE(std::filesystem::is_empty(folder / "recovery"));
}

TEST_F(AfterAKill, ARunningEditorsCopyIsNotOffered) {
  rename("Mine");
  autosave();
  Workspace second;
  Recovery(folder / "recovery").offer(second);
  EXPECT_TRUE(second.questions.empty());
}

TEST_F(AfterAKill, AnAutosaveThatCannotWriteSaysSo) {
  write("recovery", "a file where the folder should be");
  rename("Mine");
  while (!recovery->autosave(workspace)) {
  }
  EXPECT_THAT(workspace.notices.back().text, testing::HasSubstr("Autosave is not working"));
}

TEST_F(AfterAKill, ALevelThatWasPulledMeanwhileIsAskedAbout) {
  open_file(workspace, write_level("a", "Old"));
  rename("Mine");
  autosave();
  write_level("a", "Pulled");
  for (int kills = 0; kills < 2; ++kills) {
    restart();
    answer("Recover");
    answer("Decide later");
  }
  save_project(workspace);
  answer("Cancel");
  EXPECT_EQ(name_in("a"), "Pulled");
  EXPECT_EQ(document().level().name, "Mine");
}

TEST_F(AfterAKill, ACampaignKeepsALevelThatWasPulledMeanwhile) {
  for (const char* name : {"a", "b", "pulled"}) write_level(name, name);
  for (const bool list_edited : {false, true}) {
    open_file(workspace, write_campaign(R"("a", "b")"));
    list_edited ? workspace.project.move_level(0, 1) : rename("a, edited");
    autosave();
    write_campaign(R"("a", "b", "pulled")");
    restart();
    answer("Recover");
    if (list_edited) answer("Reload");
    save_project(workspace);
    EXPECT_THAT(titles(), testing::ElementsAre("a, edited", "b", "pulled"));
    EXPECT_EQ(load_campaign(folder / "c.campaign.json")->campaign.levels.size(), 3U);
  }
}

TEST_F(AfterAKill, EveryCopyIsOfferedAndTheOpenFilesFirst) {
  for (const std::string name : {"a", "b", "c"}) {
    open_file(workspace, write_level(name, name));
    rename(name + ", edited");
    autosave();
    workspace = {};
    recovery.emplace(folder / "recovery");
  }
  open_file(workspace, folder / "a");
  recovery->offer(workspace);
  for (const char* title : {"a, edited", "c, edited", "b, edited"}) {
    ASSERT_EQ(workspace.questions.size(), 1U);
    EXPECT_THAT(workspace.questions.front().text, testing::HasSubstr(title));
    answer("Ask next time");
  }
  open_file(workspace, folder / "b");
  recovery->offer(workspace, Recovery::Which::of_open_files);
  answer("Recover");
  EXPECT_EQ(document().level().name, "b, edited");
}

TEST_F(AfterAKill, ACopyThatWouldNotOpenLeavesTheLastGoodOne) {
  rename("Good");
  autosave();
  Level level = named("Deep");
  level.unknown.push_back(
      {"props", std::string(limits::max_nesting, '[') + std::string(limits::max_nesting, ']')});
  document().apply("Nest", level);
  EXPECT_FALSE(recovery->last_autosave(workspace));
  restart();
  answer("Recover");
  EXPECT_EQ(document().level().name, "Good");
}

TEST_F(AfterAKill, TheLargestPaintedLevelComesBack) {
#ifndef __OPTIMIZE__
  GTEST_SKIP() << "it takes over a minute in a build that is not optimised";
#endif
  Level level{.width = limits::max_side, .height = limits::max_side};
  for (int y = 0; y < level.height; ++y) level.tiles.push_back(std::string(limits::max_side, '.'));
  document().apply("Paint", level);
  autosave();
  restart();
  answer("Recover");
  EXPECT_TRUE(document().committed() == level);
}

TEST(FrozenFormats, RecoveryVersion1) {
  const Project project =
      restore(load_recovery(test::source_path("tests/data/frozen/v1.recovery.json")).value());
  EXPECT_EQ(project.title(), "Cellars");
  EXPECT_EQ(project.levels()[0].document->path(), std::filesystem::absolute("/nowhere/gone.level.json"));
  EXPECT_EQ(project.document().level().name, "Pantry");
  EXPECT_TRUE(project.document().unsaved());
}

TEST(FrozenFormats, SettingsVersion1) {
  const Path frozen = test::source_path("tests/data/frozen/v1.settings.json");
  Settings settings = Settings::load(frozen).value();
  EXPECT_EQ(settings.number("window.scale", 1), 1.5F);
  EXPECT_TRUE(settings.flag("play.darkness", false));
  EXPECT_EQ(settings.recent_files().back(), to_path("/levels/é.campaign.json"));
  const test::TempFolder folder;
  ASSERT_TRUE(settings.save(folder / "new/settings.json"));
  EXPECT_EQ(Settings::load(folder / "new/settings.json").value(), settings);
}

}  // namespace
}  // namespace waydown::editor
