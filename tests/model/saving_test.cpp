#include "editor/model/files/saving.hpp"

#include <gmock/gmock.h>

#include "core/level/campaign.hpp"
#include "editor/model/files/watching.hpp"
#include "tests/model/open_project.hpp"

namespace waydown::editor {
namespace {

using Saving = OpenProject;
using ChangedOnDisk = OpenProject;

TEST_F(Saving, ANewLevelAsksForAFileOnce) {
  rename("The hidden key!");
  save_project(workspace);
  EXPECT_EQ(workspace.file_request->suggestion, "the-hidden-key.level.json");
  choose("a.level.json");
  EXPECT_FALSE(workspace.project.unsaved());
  rename("Again");
  save_project(workspace);
  EXPECT_EQ(name_in("a.level.json"), "Again");
  EXPECT_THAT(workspace.settings.recent_files(), testing::ElementsAre(folder / "a.level.json"));
}

TEST_F(Saving, AFailureSaysWhyAndStopsTheClosing) {
  rename("Mine");
  bool closed = false;
  confirm_closing(workspace, [&] { closed = true; });
  answer("Save");
  choose("missing/a.level.json");
  EXPECT_FALSE(closed);
  EXPECT_TRUE(workspace.project.unsaved());
  EXPECT_EQ(workspace.notices.back().tone, Tone::error);
  EXPECT_THAT(workspace.notices.back().text, testing::HasSubstr("a.level.json: cannot save: No such file"));
}

TEST_F(Saving, UndoingToTheSavedStepIsSaved) {
  open_file(workspace, write_level("a.level.json", "Old"));
  rename("New");
  EXPECT_TRUE(workspace.project.unsaved());
  document().undo();
  EXPECT_FALSE(workspace.project.unsaved());
}

TEST_F(Saving, OpeningAsksAboutUnsavedWorkButABadFileChangesNothing) {
  rename("Mine");
  open_file(workspace, write("bad.json", "{\n\"format\": }"));
  EXPECT_TRUE(workspace.questions.empty());
  EXPECT_THAT(workspace.notices.back().text, testing::HasSubstr("bad.json:2"));
  const Path other = write_level("other.json", "Other");
  open_file(workspace, other);
  answer("Cancel");
  EXPECT_EQ(document().level().name, "Mine");
  open_file(workspace, other);
  answer("Don't save");
  EXPECT_EQ(document().level().name, "Other");
}

TEST_F(Saving, AFileGoesToItsScreenByContent) {
  std::vector<FileKind> opened;
  for (const FileKind kind : {FileKind::replay, FileKind::trace, FileKind::map}) {
    workspace.openers[kind] = [&opened, kind](const Path&) { opened.push_back(kind); };
  }
  open_file(workspace, write("a.txt", R"({"format": "waydown-replay"})"));
  open_file(workspace, write("b.log", "{\"t\": \"trace\"}\n{\"t\": \"end\"}\n"));
  open_file(workspace, write("c.json", R"({"tilewidth": 16})"));
  EXPECT_THAT(opened, testing::ElementsAre(FileKind::replay, FileKind::trace, FileKind::map));
}

TEST_F(Saving, CommentsAreNotDroppedUnasked) {
  const std::string commented = "// mine\n" + level_text(named("Old"));
  open_file(workspace, write("a.level.json", commented));
  rename("New");
  save_project(workspace);
  answer("Cancel");
  EXPECT_EQ(test::contents(folder / "a.level.json"), commented);
  save_project(workspace);
  answer("Drop comments");
  EXPECT_EQ(name_in("a.level.json"), "New");
}

TEST_F(Saving, ANewerFileIsNeverReplaced) {
  const std::string newer = R"({"format": "waydown-level", "version": 99})";
  write("newer.level.json", newer);
  rename("Mine");
  save_project(workspace);
  choose("newer.level.json");
  EXPECT_EQ(test::contents(folder / "newer.level.json"), newer);
  EXPECT_TRUE(workspace.project.unsaved());
}

TEST_F(Saving, ABuiltInLevelSavesAsACopy) {
  open_file(workspace, learning_campaign());
  rename("Mine");
  save_project(workspace);
  choose("copy.level.json");
  EXPECT_EQ(name_in("copy.level.json"), "Mine");
  EXPECT_FALSE(workspace.project.unsaved());
}

TEST_F(Saving, SeveralBuiltInLevelsSaveAsACopyOfTheCampaign) {
  open_file(workspace, learning_campaign());
  rename("First");
  ASSERT_TRUE(workspace.project.show(1));
  rename("Second");
  save_project(workspace);
  choose("mine.campaign.json");
  EXPECT_FALSE(workspace.project.unsaved());
  EXPECT_EQ(load_levels(folder / "mine.campaign.json").value().levels[1].level.name, "Second");
}

TEST_F(Saving, ACampaignGivesItsLevelsFilesAndOverwritesNone) {
  open_file(workspace, learning_campaign());
  const std::string first = to_utf8(document().path().filename());
  write(first, "someone else's");
  workspace.project.add_level(named("Extra"));
  workspace.project.move_level(1, 0);
  EXPECT_EQ(document().level().name, "Extra");
  const std::vector<std::string> expected = titles();
  save_project(workspace);
  choose("mine.campaign.json");
  EXPECT_FALSE(workspace.project.unsaved());
  EXPECT_EQ(test::contents(folder / first), "someone else's");
  open_file(workspace, folder / "mine.campaign.json");
  EXPECT_EQ(titles(), expected);
  EXPECT_EQ(document().path(), folder / "extra.level.json");
}

TEST_F(Saving, AnUnreadableLevelKeepsItsPlaceInTheCampaign) {
  write("bad.json", "{");
  write_level("good.json", "Good");
  open_file(workspace, write_campaign(R"("bad.json", "good.json")"));
  EXPECT_EQ(document().level().name, "Good");
  EXPECT_FALSE(workspace.project.show(0));
  EXPECT_FALSE(workspace.project.can_remove_level(1));
  workspace.project.move_level(0, 1);
  save_project(workspace);
  EXPECT_THAT(load_campaign(folder / "c.campaign.json")->campaign.levels,
              testing::ElementsAre("good.json", "bad.json"));
  EXPECT_EQ(test::contents(folder / "bad.json"), "{");
}

TEST_F(Saving, OnePartOfACampaignCannotReplaceAnother) {
  for (const char* name : {"a", "b"}) write_level(name, name);
  open_file(workspace, write_campaign(R"("a", "b")"));
  save_level_as(workspace, 0);
  choose("b");
  save_campaign_as(workspace);
  choose("b");
  save_level_as(workspace, 0);
  choose("c.campaign.json");
  EXPECT_EQ(name_in("b"), "b");
  EXPECT_EQ(load_campaign(folder / "c.campaign.json").value().campaign.levels.size(), 2U);
  EXPECT_THAT(workspace.notices.back().text, testing::HasSubstr("another part of this campaign"));
}

TEST_F(Saving, PicturesFollowALevelToAnotherFolder) {
  write("art/rat.png", "");
  write("elsewhere/keep", "");
  Level level = named("Rats");
  level.objects = {{.id = "a", .place = Rect{}, .sprite = "art/rat.png"},
                   {.id = "b", .place = Rect{}, .sprite = "torch"}};
  open_file(workspace, write("a.level.json", level_text(level)));
  save_level_as(workspace, 0);
  choose("elsewhere/a.level.json");
  const Level moved = load_level(folder / "elsewhere/a.level.json")->level;
  EXPECT_EQ(moved.objects[0].sprite, "../art/rat.png");
  EXPECT_EQ(moved.objects[1].sprite, "torch");
}

TEST_F(ChangedOnDisk, ReloadsAsAnUndoStep) {
  open_file(workspace, write_level("a.level.json", "Old"));
  EXPECT_FALSE(follow_changes_on_disk(workspace));
  write_level("a.level.json", "Theirs");
  EXPECT_TRUE(follow_changes_on_disk(workspace));
  EXPECT_EQ(document().level().name, "Theirs");
  EXPECT_FALSE(workspace.project.unsaved());
  document().undo();
  EXPECT_EQ(document().level().name, "Old");
  EXPECT_TRUE(workspace.project.unsaved());
}

TEST_F(ChangedOnDisk, AsksWhenThereAreEditsEvenJustBeforeASave) {
  open_file(workspace, write_level("a.level.json", "Old"));
  rename("Mine");
  write_level("a.level.json", "Theirs");
  save_project(workspace);
  EXPECT_EQ(name_in("a.level.json"), "Theirs");
  answer("Reload");
  document().undo();
  EXPECT_EQ(document().level().name, "Mine");
  write_level("a.level.json", "Theirs again");
  follow_changes_on_disk(workspace);
  answer("Keep mine");
  save_project(workspace);
  EXPECT_EQ(name_in("a.level.json"), "Mine");
}

TEST_F(ChangedOnDisk, AHalfWrittenFileIsKeptAndReloadedOnceWhole) {
  open_file(workspace, write_level("a.level.json", "Old"));
  write("a.level.json", "{\"format\": ");
  save_project(workspace);
  answer("Cancel");
  EXPECT_EQ(test::contents(folder / "a.level.json"), "{\"format\": ");
  write_level("a.level.json", "Theirs");
  follow_changes_on_disk(workspace);
  EXPECT_EQ(document().level().name, "Theirs");
}

TEST_F(ChangedOnDisk, ADeletedFileLeavesTheLevelUnsaved) {
  open_file(workspace, write_level("a.level.json", "Old"));
  std::filesystem::remove(folder / "a.level.json");
  follow_changes_on_disk(workspace);
  EXPECT_TRUE(workspace.project.unsaved());
  save_project(workspace);
  EXPECT_EQ(name_in("a.level.json"), "Old");
}

TEST_F(ChangedOnDisk, ACampaignTakesItsNewListButKeepsEditedLevels) {
  for (const char* name : {"a", "b", "c"}) write_level(name, name);
  open_file(workspace, write_campaign(R"("a", "b")"));
  rename("a, edited");
  write_campaign(R"("c", "b")");
  follow_changes_on_disk(workspace);
  EXPECT_THAT(titles(), testing::ElementsAre("c", "b", "a, edited"));
  EXPECT_EQ(document().level().name, "a, edited");
}

}  // namespace
}  // namespace waydown::editor
