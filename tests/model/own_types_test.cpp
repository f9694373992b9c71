#include "editor/model/edit/own_types.hpp"

#include "core/level/campaign.hpp"
#include "editor/model/files/recovery_file.hpp"
#include "editor/model/files/saving.hpp"
#include "editor/model/files/watching.hpp"
#include "tests/model/editing.hpp"
#include "tests/model/open_project.hpp"

namespace waydown::editor {
namespace {

class Presets : public Editing {
 protected:
  Presets() {
    build_two_rooms();
    put("monster", {13, 3});
    put("monster", {14, 3});
    change("monster-1", [](Object& monster) {
      monster.set("health", 2);
      monster.sprite = "rat";
    });
    open(with_preset(level(), {}, std::vector{part("monster-1").index, part("monster-2").index}, "Big rat")
             .value());
  }
};

TEST_F(Presets, ThePresetTakesTheFirstObjectsFieldsAndChangesNoObjectsPlay) {
  const Type& rat = *object("monster-1").type;
  EXPECT_EQ(rat.name, "big_rat");
  EXPECT_EQ(rat.look.sprites.at(0).text, "rat");
  EXPECT_TRUE(object("monster-1").fields.empty());
  EXPECT_EQ(object("monster-1").number("health"), 2);
  EXPECT_EQ(object("monster-2").number("health"), 0);
  EXPECT_EQ(parse_level(level_text(level()))->level, level());
  EXPECT_FALSE(with_preset(level(), {}, std::vector<std::size_t>{1}, "Door"));
  EXPECT_THAT(without_type_source(level(), {}, 0).error().cause, testing::HasSubstr("'monster-1' is still"));
}

TEST_F(Presets, AFieldIsAddedAndDefaultsChangeForAll) {
  put(*level().types.find("big_rat"), {15, 3});
  open(with_preset_field(level(), {}, *object("monster-1").type, {"Loot", FieldKind::choice, {"coin", "gem"}})
           .value());
  EXPECT_EQ(object("big_rat-1").text("loot"), "coin");
  EXPECT_THAT(with_preset_field(level(), {}, *object("monster-1").type, {"health"}).error().cause,
              testing::HasSubstr("taken"));
  change("monster-1", [](Object& rat) { rat.set("loot", "gem"); });
  open(with_defaults_from(level(), {}, part("monster-1").index).value());
  EXPECT_EQ(object("big_rat-1").text("loot"), "gem");
  EXPECT_EQ(object("big_rat-1").number("health"), 2);
}

TEST_F(Presets, APresetTravelsWithItsCopiesOnly) {
  editor.select({"monster-1"});
  const std::string rat = copy_selection(editor);
  editor.select({"button-1"});
  const std::string button = copy_selection(editor);
  open({.width = 9, .height = 9});
  paste_text(editor, button, Tile{1, 1});
  EXPECT_TRUE(level().types.sources.empty());
  paste_text(editor, rat, Tile{2, 2});
  paste_text(editor, rat, Tile{3, 3});
  EXPECT_EQ(level().types.sources.size(), 1U);
  EXPECT_EQ(object("monster-2").number("health"), 2);
  EXPECT_EQ(parse_level(level_text(level()))->level, level());
}

class TypesFiles : public OpenProject {
 protected:
  void write_types(const std::string& definition) {
    write("my.types.json",
          "{\"format\": \"waydown-types\", \"version\": 1, \"types\": [\n" + definition + "]}");
  }
  void write_thorns(int damage) {
    write_types(R"({"name": "thorns", "base": "spikes", "defaults": {"damage": )" + std::to_string(damage) +
                "}}");
  }
  Path write_garden(const std::string& types) {
    return write(
        "a.level.json",
        R"({"format": "waydown-level", "version": 2, "width": 3, "height": 1, "types": [)" + types +
            R"(], "objects": [{"id": "a", "type": "thorns", "x": 0, "y": 0}, {"id": "b", "type": "thorns", "x": 1, "y": 0, "damage": 2}]})");
  }
  void open_level() {
    write_thorns(2);
    open_file(workspace, write_garden("\"my.types.json\""));
    follow_changes_on_disk(workspace);
  }
  void open_campaign() {
    write_thorns(2);
    write_garden("");
    open_file(
        workspace,
        write(
            "c.campaign.json",
            R"({"format": "waydown-campaign", "version": 2, "types": ["my.types.json"], "levels": ["a.level.json"]})"));
    follow_changes_on_disk(workspace);
  }
  void edit_name(const std::string& name) {
    Level level = document().level();
    level.name = name;
    document().apply("Rename", level);
  }
  int damage(std::size_t object = 0) { return document().level().objects[object].number("damage"); }
  const Error* mistake() { return workspace.project.types.mistake(document()); }
};

TEST_F(TypesFiles, AChangeReachesTheLevelAsIfItWereOpenedAgain) {
  open_level();
  write_thorns(3);
  EXPECT_TRUE(follow_changes_on_disk(workspace));
  EXPECT_EQ(damage(0), 3);
  EXPECT_EQ(damage(1), 2);
  EXPECT_FALSE(document().unsaved() || document().can_undo());
  EXPECT_FALSE(follow_changes_on_disk(workspace));
}

TEST_F(TypesFiles, UndoDoesNotBringOldRulesBack) {
  open_level();
  edit_name("Garden");
  write_thorns(3);
  follow_changes_on_disk(workspace);
  EXPECT_EQ(document().level().name, "Garden");
  document().undo();
  workspace.project.types.follow(workspace.project);
  EXPECT_EQ(damage(), 3);
  EXPECT_FALSE(document().unsaved());
  EXPECT_TRUE(document().can_redo());
}

TEST_F(TypesFiles, AMistakeIsPlacedWhileTheLastGoodTypesStayAndWorkIsSaved) {
  for (const bool campaign : {false, true}) {
    campaign ? open_campaign() : open_level();
    write_types(R"({"name": "thorns", "stepped": "hurt(lots"})");
    follow_changes_on_disk(workspace);
    ASSERT_NE(mistake(), nullptr);
    EXPECT_THAT(mistake()->file, testing::EndsWith("my.types.json"));
    EXPECT_EQ(mistake()->line, 2);
    EXPECT_EQ(damage(), 2);
    edit_name("Garden");
    save_project(workspace);
    EXPECT_FALSE(workspace.project.unsaved());
    write_thorns(1);
    follow_changes_on_disk(workspace);
    EXPECT_EQ(mistake(), nullptr);
    EXPECT_EQ(damage(), 1);
  }
}

TEST_F(TypesFiles, SaveAsWorksWhileATypesFileHasAMistake) {
  open_level();
  write_types(R"({"name": "thorns", "stepped": "hurt(lots"})");
  std::filesystem::create_directory(folder / "far");
  save_level_as(workspace, 0);
  choose("far/b.level.json");
  write_thorns(1);
  EXPECT_TRUE(load_level(folder / "far/b.level.json"));
}

TEST_F(TypesFiles, ATypeThatIsInUseCannotVanish) {
  open_campaign();
  EXPECT_FALSE(set_campaign_types(workspace.project, {}));
  write_types("");
  follow_changes_on_disk(workspace);
  ASSERT_NE(mistake(), nullptr);
  EXPECT_THAT(mistake()->cause, testing::HasSubstr("thorns"));
  EXPECT_EQ(damage(), 2);
}

TEST_F(TypesFiles, PathsStayRightOnSaveAs) {
  open_level();
  write("bush.png", "");
  Level level = document().level();
  level.objects.edit(0).sprite = "bush.png";
  document().apply(
      "Preset",
      with_preset(level, types_home(workspace.project), std::vector<std::size_t>{0}, "Bush").value());
  std::filesystem::create_directory(folder / "far");
  save_level_as(workspace, 0);
  choose("far/b.level.json");
  const Level saved = load_level(folder / "far/b.level.json").value().level;
  EXPECT_EQ(saved.types.sources.at(0).path, "../my.types.json");
  EXPECT_EQ(saved.objects[0].type->look.sprites.at(0).text, "../bush.png");
  follow_changes_on_disk(workspace);
  EXPECT_EQ(mistake(), nullptr);
  EXPECT_FALSE(document().unsaved());
  document().undo();
  workspace.project.types.follow(workspace.project);
  save_project(workspace);
  EXPECT_TRUE(load_level(folder / "far/b.level.json"));
}

TEST_F(TypesFiles, ACampaignKeepsItsTypesInAnotherFolderAndInRecovery) {
  open_campaign();
  edit_name("Garden");
  const Path copy = write("recovery.json", recovery_text(copy_of(workspace.project)).value());
  workspace.project = restore(load_recovery(copy).value());
  EXPECT_EQ(document().level().name, "Garden");
  std::filesystem::create_directory(folder / "far");
  save_campaign_as(workspace);
  choose("far/d.campaign.json");
  const LoadedLevels saved = load_levels(folder / "far/d.campaign.json").value();
  EXPECT_EQ(saved.campaign->campaign.types.sources.at(0).path, "../my.types.json");
  EXPECT_EQ(saved.levels.at(0).level.name, "Garden");
  EXPECT_TRUE(saved.levels.at(0).level.types.sources.empty());
}

}  // namespace
}  // namespace waydown::editor
