#include <gmock/gmock.h>

#include "core/level/campaign.hpp"
#include "core/level/json_source.hpp"
#include "core/level/level_stream.hpp"
#include "core/level/types/type_file.hpp"
#include "core/level/types/variant.hpp"
#include "core/level/validate.hpp"
#include "tests/support/files.hpp"

namespace waydown {
namespace {

using testing::HasSubstr;

std::string types_text(const std::string& definitions) {
  return "{\"format\": \"waydown-types\", \"version\": 1, \"types\": [\n" + definitions + "]}";
}

TypeRef defined(const std::string& definition) {
  TypeSet set;
  const Result<> read = parse_types(types_text(definition), "my.types.json", set);
  EXPECT_TRUE(read) << describe(read.error());
  return set.own.at(0);
}

std::string versioned_level(int version, const std::string& fields) {
  return R"({"format": "waydown-level", "version": )" + std::to_string(version) +
         R"(, "width": 4, "height": 1, "tiles": ["...#"], )" + fields + "}";
}

Level level_with_objects(const std::string& objects, int version = 2) {
  return parse_level(
             versioned_level(version,
                             R"("objects": [{"id": "s", "type": "start", "x": 0, "y": 0}, )" + objects + "]"))
      .value()
      .level;
}

std::vector<std::string> problem_kinds(const Level& level) {
  std::vector<std::string> kinds;
  for (const Problem& problem : validate(level)) kinds.push_back(problem.kind);
  return kinds;
}

TEST(Types, AMistakeNamesFileLineAndCause) {
  const std::pair<std::string, std::string> cases[] = {
      {R"("steped": "fire")", "did you mean 'stepped'?"},
      {R"("stepped": "fier")", "unknown word 'fier'; did you mean 'fire'?"},
      {R"("stepped": "if n = 1: fire")", "write == to compare"},
      {R"("stepped": "if n fire")", "expected ':' before \"fire\""},
      {R"("stepped": "n = 1")", "'n' is a field, and only a variable can change"},
      {R"x("stepped": "give(n)")x", "'n' is not a field of kind item"},
      {R"x("stepped": "tell('{m}')")x", "{m} is no field or variable"},
      {R"x("stepped": "tell('it)")x", "is not closed"},
      {R"("stepped": "if fire: win")", "'fire' does something, and has no value"},
      {R"("stepped": "gone = 1")", "use vanish"},
      {R"x("stepped": "hurt(99999999999)")x", "too large"},
      {R"("stepped": "if n == 'a': win")", "only a field of kind choice"},
      {R"("obstacle": "player_here")", "'player_here' cannot be read here"},
      {R"("pressed": "fire")", "need \"pressed_when\""},
      {R"x("wide": true, "ticked": "move(U)")x", "stands on one tile"},
      {R"("variables": [{"name": "x"}])", "the name 'x' is taken"},
      {R"("variables": [{"name": "v", "max": "hidden"}])", "only fields can"},
      {R"("base": "dor")", "did you mean 'door'?"},
      {R"("defaults": {"m": 1})", "unknown field 'm'"},
      {R"("actions": [{"name": "go"}])", "needs \"rules\" or \"like\""},
      {"\"refuses\": \"" + std::string(100, '(') + "1" + std::string(100, ')') + "\"", "too many brackets"},
  };
  for (const auto& [part, cause] : cases) {
    TypeSet set;
    const Result<> read =
        parse_types(types_text(R"({"name": "t", "fields": [{"name": "n", "kind": "number"}], )" + part + "}"),
                    "my.types.json", set);
    ASSERT_FALSE(read) << part;
    EXPECT_THAT(describe(read.error()),
                testing::AllOf(testing::StartsWith("my.types.json:2:"), HasSubstr(cause)));
  }
}

TEST(Types, ANameIsDefinedOnce) {
  TypeSet set;
  EXPECT_THAT(parse_types(types_text(R"({"name": "Door"})"), "a", set).error().cause, HasSubstr("built-in"));
  EXPECT_THAT(parse_types(types_text("{\"name\": \"t\"},\n{\"name\": \"t\", \"wide\": true}"), "a", set)
                  .error()
                  .cause,
              HasSubstr("already defined at a:2"));
}

TEST(Types, ArithmeticNeverFails) {
  const std::pair<std::string, int> cases[] = {
      {"1 + 2 * 3 - -4", 11},  {"7 / 2 + 7 % 2", 4},
      {"7 / 0 + 7 % 0", 0},    {"not 1 == 2", 1},
      {"0 or 5 and 3", 1},     {"2147483647 * 2 - 1", 2147483646},
      {"3 >= 3 and 2 < 3", 1}, {"pick(0, 1, max(abs(-4), min(9, 2)))", 4}};
  for (const auto& [text, value] : cases) {
    const Object object{.type = defined(R"({"name": "t", "look": {"used": ")" + text + "\"}}")};
    EXPECT_EQ(value_of(object.type->look.used, object, {}), value) << text;
  }
}

TEST(Types, AnObjectKeepsOnlyTheRulesAndVariablesThatItCanUse) {
  Variants variants;
  const Object shut{.type = "door", .place = Rect{}};
  EXPECT_EQ(variants.of(shut).variable_count, 0);
  EXPECT_FALSE(variants.of(shut).effects.uses(Op::fire));

  const Variant& locked = variants.of(shut.with("key", "red"));
  EXPECT_EQ(locked.variable_count, 1);
  EXPECT_EQ(locked.effects.items_spent, 1U << shut.type->field_index("key"));
  EXPECT_EQ(&locked, &variants.of(shut.with("key", "blue")));

  const Object monster{.type = "monster", .place = Rect{}};
  EXPECT_FALSE(variants.of(monster).on(Hook::ticked));
  EXPECT_FALSE(variants.of(monster).says_done);
  EXPECT_TRUE(variants.of(monster.with("health", 2)).says_done);
  const Object patrol = monster.with("strategy", "patrol").with("route", "RL");
  EXPECT_TRUE(variants.of(patrol).effects.moves());
  EXPECT_FALSE(variants.of(patrol).effects.uses(Op::player_x));
}

TEST(Types, FiringIsNotDoneJustBecauseTheActionThatSaysSoHasNoWire) {
  const Object object{
      .type = defined(R"({"name": "t", "stepped": "fire", "actions": [{"name": "end", "rules": "done"}]})"),
      .place = Rect{}};
  EXPECT_TRUE(Variants().of(object).says_done);
}

TEST(Types, APresetLivesInItsLevel) {
  const Level level = parse_level(versioned_level(2, R"(
      "types": [{"name": "Slime", "base": "monster", "defaults": {"health": 2}, "fields": [{"name": "loot", "kind": "item"}]}],
      "objects": [{"id": "a", "type": "slime", "x": 1, "y": 0, "health": 2, "loot": "gel"}])"))
                          .value()
                          .level;
  EXPECT_EQ(level.objects[0].number("health"), 2);
  EXPECT_EQ(level.objects[0].type->family, "monster");
  EXPECT_THAT(level_text(level), HasSubstr(R"({"id": "a", "type": "slime", "x": 1, "y": 0, "loot": "gel"})"));
  EXPECT_EQ(parse_level(level_text(level)).value().level, level);
}

TEST(Types, ACampaignGivesItsTypesToItsLevelsAndTheyCanBeReadAfresh) {
  const test::TempFolder folder;
  folder.write("a.types.json", types_text(R"({"name": "trap", "base": "spikes"})"));
  folder.write("a.level.json",
               versioned_level(2, R"("objects": [{"id": "a", "type": "trap", "x": 1, "y": 0}])"));
  folder.write(
      "a.campaign.json",
      R"({"format": "waydown-campaign", "version": 2, "types": "a.types.json", "levels": ["a.level.json"]})");
  const LoadedLevel loaded = load_levels(folder.path() / "a.campaign.json").value().levels[0];
  EXPECT_EQ(loaded.level.objects[0].number("damage"), 1);
  EXPECT_THAT(load_level(loaded.path).error().cause, HasSubstr("the campaign that does"));

  folder.write("a.types.json",
               types_text(R"({"name": "trap", "base": "spikes", "defaults": {"damage": 3}})"));
  const TypeSet fresh = load_campaign(folder.path() / "a.campaign.json").value().campaign.types;
  EXPECT_EQ(with_fresh_types(loaded.level, loaded.path, fresh).value().objects[0].number("damage"), 3);

  folder.write("a.types.json", types_text(R"({"name": "trap", "stepped": "hurt"})"));
  EXPECT_THAT(describe(load_levels(folder.path() / "a.campaign.json").error()), HasSubstr("a.types.json:2:"));
}

TEST(FormatTwo, TheFrozenFilesOpenAndSaveByteForByte) {
  const Path path = test::source_path("tests/data/frozen/v2.campaign.json");
  const LoadedLevels loaded = load_levels(path).value();
  EXPECT_EQ(campaign_text(loaded.campaign->campaign), test::contents(path));
  const LoadedLevel& level = loaded.levels[0];
  EXPECT_EQ(level_text(level.level), test::contents(level.path));
  EXPECT_THAT(validate(level.level), testing::IsEmpty());
  EXPECT_EQ(level.level.health, 4);
  EXPECT_EQ(level.level.types.own.size(), 2U);
}

TEST(FormatTwo, ASaveWritesTheLowestVersion) {
  const std::string plain =
      versioned_level(2, R"("health": 3, "objects": [{"id": "a", "type": "monster", "solid": true}])");
  Level level = parse_level(plain).value().level;
  EXPECT_THAT(level_text(level), HasSubstr("\"version\": 1,"));
  std::vector<Error> warnings;
  EXPECT_EQ(reformat_level(JsonSource::parse(plain).value(), warnings).value(), level_text(level));
  level.objects.edit(0).required = true;
  EXPECT_THAT(level_text(level), HasSubstr("\"version\": 2,"));
}

TEST(FormatTwo, ANewFieldSleepsInVersionOneUntilItIsTurnedOn) {
  const std::string monster = R"({"id": "m", "type": "monster", "x": 1, "y": 0, "health": 5, "damage": 2})";
  EXPECT_THAT(parse_level(versioned_level(1, "\"objects\": [" + monster + "]")).value().warnings.at(0).cause,
              HasSubstr("\"version\": 2"));
  Level level = level_with_objects(monster, 1);
  EXPECT_EQ(level.objects[1].number("health"), 0);
  EXPECT_THAT(level_text(level), testing::AllOf(HasSubstr("\"version\": 1,"), HasSubstr(monster)));

  const Problem problem = validate(level).at(0);
  EXPECT_EQ(problem.fix->label, "Turn it on");
  problem.fix->apply(level);
  const Object saved = parse_level(level_text(level)).value().level.objects[1];
  EXPECT_EQ(saved.number("health"), 5);
  EXPECT_EQ(saved.number("damage"), 0);
  EXPECT_EQ(saved.unknown, (UnknownFields{{"damage_v1", "2"}}));
}

TEST(FormatTwo, ANewTypeIsAnErrorInVersionOne) {
  EXPECT_THAT(parse_level(versioned_level(1, R"("objects": [{"id": "a", "type": "crate"}])")).error().cause,
              HasSubstr("\"version\": 2"));
}

TEST(FormatTwo, ValidationKnowsTheNewFields) {
  const std::string at = R"("x": 1, "y": 0)";
  const std::pair<std::string, std::string> cases[] = {
      {R"({"id": "a", "type": "stairs", )" + at + "}", "empty-to"},
      {R"({"id": "a", "type": "stairs", "to": "a", )" + at + "}", "bad-to"},
      {R"({"id": "a", "type": "stairs", "to": "z", )" + at + "}", "broken-reference"},
      {R"({"id": "b", "type": "counter"}, {"id": "a", "type": "stairs", "to": "b", )" + at + "}", "bad-to"},
      {R"({"id": "b", "type": "decor", "x": 3, "y": 0}, {"id": "a", "type": "stairs", "to": "b", )" + at +
           "}",
       "bad-to"},
      {R"({"id": "a", "type": "ledge", "way": "W", )" + at + "}", "bad-way"},
      {R"({"id": "a", "type": "ledge", )" + at + "}", "empty-way"},
      {R"({"id": "a", "type": "spikes", "damage": -1, )" + at + "}", "bad-damage"},
      {R"({"id": "a", "type": "key", "after": "s", )" + at + "}", "bad-after"},
      {R"({"id": "a", "type": "key", "after": "z", )" + at + "}", "broken-reference"},
      {R"({"id": "a", "type": "crate", )" + at + R"(}, {"id": "b", "type": "monster", )" + at + "}",
       "overlap"},
      {R"({"id": "a", "type": "monster", )" + at + R"(}, {"id": "b", "type": "monster", )" + at + "}",
       "overlap"},
      {R"({"id": "a", "type": "monster", "publishes_defeat": "t", )" + at + "}", "never-published"},
      {R"({"id": "a", "type": "gap", "key": "raft", )" + at + "}", "missing-key"},
      {R"({"id": "a", "type": "announcer", "teaches": ["start"]})", "empty-lesson"},
      {R"({"id": "a", "type": "announcer", "messages": "Hi"}, {"id": "b", "type": "counter", "taught_by": "a"})",
       "untouched-pupil"},
  };
  for (const auto& [objects, kind] : cases) {
    Level level = level_with_objects(objects);
    EXPECT_THAT(problem_kinds(level), testing::ElementsAre(kind)) << objects;
    if (const auto fix = validate(level).at(0).fix) {
      fix->apply(level);
      EXPECT_THAT(problem_kinds(level), testing::IsEmpty()) << objects;
    }
  }
  EXPECT_THAT(
      problem_kinds(level_with_objects(R"({"id": "a", "type": "crate", )" + at +
                                       R"(}, {"id": "b", "type": "monster", "solid": false, )" + at + "}")),
      testing::IsEmpty());
}

TEST(FormatTwo, StairsJoinARoomToTheStart) {
  Level level = level_with_objects(
      R"({"id": "a", "type": "stairs", "x": 1, "y": 0, "to": "b"}, {"id": "b", "type": "decor", "x": 5, "y": 0})");
  level.width = 6;
  level.rooms.push_back({"far", {4, 0, 2, 1}});
  EXPECT_THAT(problem_kinds(level), testing::IsEmpty());
  level.objects.edit(1).set("to", "s");
  EXPECT_THAT(problem_kinds(level), testing::ElementsAre("cut-off-room"));
}

}  // namespace
}  // namespace waydown
