#include "editor/model/files/recovery.hpp"

#include <gmock/gmock.h>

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

TEST(FrozenFormats, RecoveryVersion1) {
  const Project project =
      restore(load_recovery(test::source_path("tests/data/frozen/v1.recovery.json")).value());
  EXPECT_EQ(project.title(), "Cellars");
  EXPECT_EQ(project.levels()[0].document->path(), "/nowhere/gone.level.json");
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
