#include "core/level/level_file.hpp"

#include <gmock/gmock.h>

#include <sstream>

#include "core/level/campaign.hpp"
#include "core/level/validate.hpp"
#include "tests/support/files.hpp"

namespace waydown {
namespace {

Result<LevelFile> level_with_fields(const std::string& fields) {
  return parse_level(R"({"format": "waydown-level", "version": 1, "width": 9, "height": 9, )" + fields + "}",
                     "a.json");
}

TEST(LevelFile, VersionOneOpensAndSavesByteForByte) {
  const Path path = test::source_path("tests/data/frozen/v1.level.json");
  const Level level = load_level(path).value().level;
  EXPECT_EQ(level_text(level), test::contents(path));
  EXPECT_THAT(validate(level), testing::IsEmpty());
  EXPECT_EQ(level.hallways[0], (Hallway{"passage", "hall", "vault", Bend::vertical, {{10, 3}}}));
  EXPECT_EQ(level.objects[3].place, (Rect{10, 4, 1, 2}));
  EXPECT_EQ(level.objects[3].on[0], (Reaction{"lever.down", "open", false, "Clank."}));
  EXPECT_TRUE(level.objects[7].flag("kept") && level.objects[7].hidden);
}

TEST(LevelFile, MovingOneObjectChangesOneLine) {
  Level level = load_level(test::source_path("tests/data/frozen/v1.level.json")).value().level;
  std::istringstream before(level_text(level));
  level.objects.edit(3).place->x += 100;
  std::istringstream after(level_text(level));
  int changed = 0;
  for (std::string a, b; std::getline(before, a) && std::getline(after, b);) changed += a != b ? 1 : 0;
  EXPECT_EQ(changed, 1);
}

TEST(LevelFile, HandEditedReadsAsClean) {
  const auto clean = level_with_fields(R"("objects": [
    {"id": "7", "type": "button", "x": 3, "y": 3, "mode": "toggle", "hidden": true, "on": [{"topic": "t", "do": "show"}]},
    {"id": "a", "type": "announcer", "messages": ["Hi"]},
    {"id": "m", "type": "monster", "x": 1, "y": 1, "route": "RRL"}])");
  const auto typed = level_with_fields(R"("name": null, "rooms": null, "objects": [ // mine
    {"x": 3.0, "y": "3", "id": 7, "type": "Button", "mode": "TOGGLE", "hidden": "True", "on": {"topic": "t", "do": "Show"},},
    {"id": "a", "type": "announcer", "messages": "Hi", "x": null, "later": null},
    {"id": "m", "type": "monster", "x": 1, "y": 1e0, "route": "r r, l"},],)");
  EXPECT_EQ(typed.value().level, clean.value().level);
  EXPECT_TRUE(typed->had_comments);
  EXPECT_FALSE(clean->had_comments);
}

TEST(LevelFile, UnknownFieldsWarnAndSurvive) {
  const auto file = level_with_fields(R"("author": {"b": 1, "a": 12345678901234567890},
    "rooms": [{"id": "r", "x": 0, "y": 0, "w": 1, "h": 1, "tint": 1}],
    "hallways": [{"id": "h", "from": "r", "to": "r", "lit": true}],
    "objects": [{"id": "k", "type": "key", "x": 0, "y": 0, "w": 2, "colour": "red",
                 "on": [{"topic": "t", "wait": 2, "do": "explode"}]}, {"id": "t", "type": "trigger", "h": 3}])");
  const std::string text = level_text(file.value().level);
  for (const char* kept : {R"({"b": 1, "a": 12345678901234567890})", "tint", "lit", "colour", "explode",
                           "wait", R"("w": 2)", R"("h": 3)"}) {
    EXPECT_THAT(text, testing::HasSubstr(kept));
  }
  EXPECT_EQ(parse_level(text).value().level, file->level);
  EXPECT_EQ(describe(file->warnings.at(5)),
            "a.json:4:78: objects[0].colour: unknown field 'colour'; did you mean 'color'?");
}

TEST(LevelFile, WhatTheEditorCanMakeOpensAgain) {
  Level level{.width = 1, .height = 1, .hallways = {{}}};
  level.objects = {Object{.type = "key", .on = {{}}, .unknown = {{"color", "1"}}}.with("color", "")};
  const std::string text = level_text(level);
  EXPECT_EQ(level_text(parse_level(text).value().level), text);
}

TEST(LevelFile, BadInputNamesPathAndCause) {
  const std::pair<std::string, std::string> cases[] = {
      {R"("objects": [{"id": "a", "type": "buton"}])", "did you mean 'button'?"},
      {R"("objects": [{"id": "a", "type": "key", "x": 1}])", "objects[0]: the field 'y' is missing"},
      {R"("objects": [{"id": "a", "Type": "key"}])", "unknown field 'Type'; did you mean 'type'?"},
      {R"("objects": [{"id": "a", "type": "key", "x": 1e30, "y": 0}])",
       "objects[0].x: expected a number from"},
      {R"("objects": {})", "objects: expected an array, found an object"},
      {R"("hallways": [{"id": "h", "from": "a", "to": "b", "via": [[1]]}])",
       "hallways[0].via[0]: expected [x, y]"},
  };
  for (const auto& [fields, message] : cases) {
    EXPECT_THAT(describe(level_with_fields(fields).error()), testing::HasSubstr(message));
  }
  EXPECT_EQ(parse_level(R"({"format": "waydown-level", "version": 3, "width": []})").error().kind, "version");
  EXPECT_EQ(parse_level(R"({"format": "waydown-level", "version": 1, "width": 9000})").error().kind, "limit");
}

TEST(CampaignFile, VersionOneOpensWithItsLevels) {
  const Path path = test::source_path("tests/data/frozen/v1.campaign.json");
  const LoadedLevels loaded = load_levels(path).value();
  EXPECT_EQ(campaign_text(loaded.campaign.value().campaign), test::contents(path));
  ASSERT_EQ(loaded.levels.size(), 2U);
  EXPECT_EQ(loaded.levels[1].level.width, 24);
  EXPECT_GE(load_levels(builtin_path("levels/learning.campaign.json")).value().levels.size(), 8U);
}

TEST(CampaignFile, KindComesFromFormatAndBackslashesAreSlashes) {
  const test::TempFolder folder;
  const Path level = folder.write("sub/a.campaign.json", level_text({.width = 3, .height = 2}));
  const auto campaign = [&](const std::string& levels) {
    return load_levels(
        folder.write("c.txt", R"({"format": "waydown-campaign", "version": 1, "levels": [)" + levels + "]}"));
  };
  EXPECT_FALSE(load_levels(level).value().campaign);
  EXPECT_EQ(campaign(R"("sub\\a.campaign.json")").value().levels.at(0).level.width, 3);
  EXPECT_EQ(campaign(R"("sub/a.campaign.json", "gone.json")").error().json_path, "levels[1]");
  EXPECT_THAT(campaign(R"("sub\two.json")").error().cause, testing::HasSubstr("backslash"));
  EXPECT_THAT(campaign(R"("c.txt")").error().cause, testing::HasSubstr("waydown-level"));
  EXPECT_EQ(campaign("").error().cause, "the campaign has no levels");
  EXPECT_EQ(relative_path(folder / "other/c.json", level), "../sub/a.campaign.json");
}

}  // namespace
}  // namespace waydown
