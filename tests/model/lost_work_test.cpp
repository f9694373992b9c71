#include <gmock/gmock.h>

#include "core/level/campaign.hpp"
#include "core/level/limits.hpp"
#include "editor/model/files/saving.hpp"
#include "editor/model/files/watching.hpp"
#include "tests/model/open_project.hpp"

namespace waydown::editor {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

class NothingIsLost : public OpenProject {
 protected:
  void open_campaign_of_a_and_b() {
    for (const char* name : {"a", "b"}) write_level(name, name);
    open_file(workspace, write_campaign(R"("a", "b")"));
  }
  std::vector<std::string> listed_in(std::string_view file = "c.campaign.json") {
    return load_campaign(folder / file).value().campaign.levels;
  }
  void look() { follow_changes_on_disk(workspace); }
};

TEST_F(NothingIsLost, ToAChangeWhileAQuestionIsOpen) {
  open_file(workspace, write("a", "// mine\n" + level_text(named("Old"))));
  rename("Mine");
  save_project(workspace);
  write_level("a", "Theirs");
  answer("Drop comments");
  EXPECT_EQ(name_in("a"), "Theirs");
  write_level("a", "Theirs again");
  answer("Replace");
  EXPECT_EQ(name_in("a"), "Theirs again");
  answer("Replace");
  EXPECT_EQ(name_in("a"), "Mine");
}

TEST_F(NothingIsLost, ToAChangeThatKeepsTheSizeAndTime) {
  const Path file = write_level("a", "One");
  open_file(workspace, file);
  rename("Mine");
  const auto time = fs::last_write_time(file);
  fs::last_write_time(write_level("a", "Two"), time);
  save_project(workspace);
  answer("Save a copy");
  choose("copy");
  EXPECT_EQ(name_in("a"), "Two");
  EXPECT_EQ(name_in("copy"), "Mine");
}

TEST_F(NothingIsLost, ToASaveAsOverItsOwnFileOrToAQuestionPutOff) {
  open_file(workspace, write_level("a", "Old"));
  rename("Mine");
  write_level("a", "Theirs");
  look();
  answer("Decide later");
  save_project(workspace);
  answer("Cancel");
  save_level_as(workspace, 0);
  choose("a");
  answer("Cancel");
  EXPECT_EQ(name_in("a"), "Theirs");
}

TEST_F(NothingIsLost, WhenACampaignChangesWhileAQuestionIsOpen) {
  for (const char* name : {"a", "b", "c"}) write_level(name, name);
  open_file(workspace, write_campaign(R"("a", "b" /* mine */)"));
  workspace.project.move_level(0, 1);
  save_project(workspace);
  write_campaign(R"("a", "b", "c")");
  answer("Drop comments");
  answer("Cancel");
  EXPECT_THAT(listed_in(), ElementsAre("a", "b", "c"));
}

TEST_F(NothingIsLost, AndAFileThatWasOnlyTouchedAsksNothing) {
  open_file(workspace, write_level("a", "Old"));
  rename("Mine");
  write_level("a", "Old");
  save_project(workspace);
  EXPECT_EQ(name_in("a"), "Mine");
}

TEST_F(NothingIsLost, WhenACampaignListsAFileTwice) {
  write_level("a", "a");
#ifdef _WIN32
  const std::string other_name = "A";
#else
  const std::string other_name = "link";
  fs::create_symlink("a", folder / other_name);
#endif
  open_file(workspace, write_campaign(R"("a", "./a", ")" + other_name + '"'));
  rename("Mine");
  ASSERT_TRUE(workspace.project.show(2));
  Level wider = document().committed();
  wider.width = 9;
  document().apply("Resize", wider);
  workspace.project.move_level(2, 0);
  save_project(workspace);
  EXPECT_FALSE(workspace.project.unsaved());
  EXPECT_EQ(name_in("a"), "Mine");
  EXPECT_EQ(load_level(folder / "a")->level.width, 9);
  EXPECT_THAT(listed_in(), ElementsAre(other_name, "a", "a"));
  EXPECT_FALSE(workspace.project.add_level(folder / other_name));
}

TEST_F(NothingIsLost, WhenAFileThatIsListedTwiceIsMended) {
  write("a", "{");
  write_level("b", "b");
  open_file(workspace, write_campaign(R"("a", "b", "a")"));
  write_level("a", "a");
  look();
  ASSERT_TRUE(workspace.project.show(0));
  rename("Mine");
  EXPECT_THAT(titles(), ElementsAre("Mine", "b", "Mine"));
}

TEST_F(NothingIsLost, ToALevelThatWouldNotOpenAgain) {
  open_file(workspace, write_level("a", "Good"));
  Level level = named("Deep");
  level.unknown.push_back(
      {"props", std::string(limits::max_nesting, '[') + std::string(limits::max_nesting, ']')});
  document().apply("Nest", level);
  save_project(workspace);
  EXPECT_EQ(name_in("a"), "Good");
  EXPECT_TRUE(workspace.project.unsaved());
  EXPECT_THAT(workspace.notices.back().text, HasSubstr("would not open again: nesting is deeper"));
}

TEST_F(NothingIsLost, ToACampaignThatWouldNotOpenAgain) {
#ifdef _WIN32
  GTEST_SKIP() << "no file's name can hold a tab";
#endif
  open_campaign_of_a_and_b();
  save_level_as(workspace, 0);
  choose("a\tb");
  save_project(workspace);
  EXPECT_THAT(listed_in(), ElementsAre("a", "b"));
  EXPECT_THAT(workspace.notices.back().text, HasSubstr("would not open again"));
}

/// Whether the level has edits, and whether its file is renamed before the campaign is mended.
class RenamedByHand : public NothingIsLost, public testing::WithParamInterface<std::tuple<bool, bool>> {};

TEST_P(RenamedByHand, TheOldNameDoesNotComeBack) {
  const auto [edited, file_first] = GetParam();
  open_campaign_of_a_and_b();
  if (edited) rename("Mine");
  for (const bool file : {file_first, !file_first}) {
    file ? fs::rename(folder / "a", folder / "z") : void(write_campaign(R"("z", "b")"));
    look();
  }
  EXPECT_EQ(workspace.project.unsaved(), edited);
  save_project(workspace);
  EXPECT_FALSE(fs::exists(folder / "a"));
  EXPECT_THAT(listed_in(), ElementsAre("z", "b"));
  EXPECT_EQ(name_in("z"), edited ? "Mine" : "a");
}

INSTANTIATE_TEST_SUITE_P(EitherOrder, RenamedByHand, testing::Combine(testing::Bool(), testing::Bool()));

TEST_F(NothingIsLost, AndResolvedConflictMarkersAreNoEdit) {
  open_campaign_of_a_and_b();
  for (const char* resolved : {R"("a", "b")", R"("b", "a")"}) {
    write_campaign("\n<<<<<<< HEAD\n");
    look();
    write_campaign(resolved);
    look();
    EXPECT_TRUE(workspace.questions.empty());
    EXPECT_FALSE(workspace.project.unsaved());
  }
  EXPECT_THAT(titles(), ElementsAre("b", "a"));
}

TEST_F(NothingIsLost, WhenACampaignIsSavedInAnotherFolder) {
  write_level("levels/a.level.json", "a");
  write_level("b.level.json", "b");
  write_level("copy/b.level.json", "someone else's");
  open_file(workspace, write_campaign(R"("levels/a.level.json", "b.level.json", "b.level.json")"));
  rename("Mine");
  save_campaign_as(workspace);
  choose("copy/d.campaign.json");
  EXPECT_THAT(listed_in("copy/d.campaign.json"),
              ElementsAre("levels/a.level.json", "b-2.level.json", "b-2.level.json"));
  EXPECT_EQ(name_in("copy/levels/a.level.json"), "Mine");
  EXPECT_EQ(name_in("copy/b.level.json"), "someone else's");
  rename("Later");
  save_project(workspace);
  EXPECT_EQ(name_in("levels/a.level.json"), "a");
}

TEST_F(NothingIsLost, WhenSavingACampaignElsewhereFails) {
  open_campaign_of_a_and_b();
  write("copy/in the way/file", "");
  save_campaign_as(workspace);
  choose("copy/in the way");
  EXPECT_EQ(document().path(), folder / "a");
  EXPECT_FALSE(fs::exists(folder / "copy/a"));
}

TEST_F(NothingIsLost, ANewCampaignIsSavedWithItsLevel) {
  new_campaign(workspace);
  rename("First");
  save_project(workspace);
  choose("new.campaign.json");
  EXPECT_THAT(listed_in("new.campaign.json"), ElementsAre("first.level.json"));
  EXPECT_FALSE(workspace.project.unsaved());
}

TEST_F(NothingIsLost, TheLastProjectIsReopenedWhileItCanBe) {
  open_campaign_of_a_and_b();
  ASSERT_TRUE(workspace.project.show(1));
  remember_current_level(workspace);
  workspace.project = {};
  reopen_last_project(workspace);
  EXPECT_EQ(document().level().name, "b");
  fs::remove(folder / "c.campaign.json");
  reopen_last_project(workspace);
  EXPECT_EQ(workspace.project.path(), learning_campaign());
  EXPECT_THAT(workspace.notices.back().text, HasSubstr("could not be reopened"));
}

}  // namespace
}  // namespace waydown::editor
