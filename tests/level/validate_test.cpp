#include "core/level/validate.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <sstream>

#include "core/level/json_source.hpp"
#include "core/level/level_file.hpp"
#include "tests/support/files.hpp"

namespace waydown {
namespace {

/// A sound level of two rooms, with more objects.
Level two_rooms_with(const std::string& objects) {
  return parse_level(R"({"format": "waydown-level", "version": 1, "width": 20, "height": 20,
    "rooms": [{"id": "hall", "x": 1, "y": 1, "w": 5, "h": 5}, {"id": "vault", "x": 11, "y": 11, "w": 5, "h": 5}],
    "hallways": [{"id": "way", "from": "hall", "to": "vault"}],
    "objects": [{"id": "start", "type": "start", "x": 1, "y": 1},)" +
                     objects + "]}")
      .value()
      .level;
}

/// The level's first problem is of this kind, and its quick fix leaves none at all.
void expect_fixable(Level level, const std::string& kind, Severity severity, const std::string& label = "") {
  const std::vector<Problem> problems = validate(level);
  ASSERT_FALSE(problems.empty()) << kind;
  const Problem& problem = problems[0];
  EXPECT_EQ(problem.kind, kind) << problem.message;
  EXPECT_EQ(problem.severity, severity) << problem.message;
  EXPECT_EQ(validation_errors(level).empty(), severity == Severity::warning);
  ASSERT_TRUE(problem.fix) << problem.message;
  EXPECT_THAT(problem.fix->label, testing::HasSubstr(label));
  problem.fix->apply(level);
  for (const Problem& left : validate(level)) ADD_FAILURE() << kind << " leaves: " << left.message;
}

struct FaultyObjects {
  std::string kind;
  std::string objects;
  std::string fix;
};

TEST(Validate, ErrorsInObjects) {
  const FaultyObjects cases[] = {
      {"duplicate-id", R"({"id": "hall", "type": "counter"})"},
      {"empty-id", R"({"id": "", "type": "counter"})"},
      {"extra-start", R"({"id": "s", "type": "start", "x": 2, "y": 2})"},
      {"broken-reference", R"({"id": "a", "type": "announcer", "ring": "valut"})", "Change to vault"},
      {"broken-reference", R"({"id": "a", "type": "counter", "taught_by": "start"})", "Clear"},
      {"no-place", R"({"id": "a", "type": "key"})"},
      {"ring-and-place", R"({"id": "a", "type": "trigger", "ring": "hall", "x": 2, "y": 2})"},
      {"bad-size", R"({"id": "a", "type": "door", "x": 2, "y": 2, "w": 0})"},
      {"outside-level", R"({"id": "a", "type": "key", "x": -1, "y": 2})"},
      {"outside-level", R"({"id": "a", "type": "door", "x": 19, "y": 2, "w": 2})"},
      {"overlap",
       R"({"id": "a", "type": "door", "x": 2, "y": 2, "w": 3, "h": 2}, {"id": "b", "type": "chest", "x": 4, "y": 3})"},
      {"overlap",
       R"({"id": "a", "type": "monster", "x": 2, "y": 2}, {"id": "b", "type": "monster", "x": 2, "y": 2})"},
      {"bad-action", R"({"id": "a", "type": "counter", "on": [{"topic": "game.tick", "do": "open"}]})",
       "trigger"},
      {"bad-action", R"({"id": "a", "type": "counter", "on": [{"topic": "game.tick", "do": "rest"}]})",
       "reset"},
      {"empty-topic", R"({"id": "a", "type": "counter", "on": [{"topic": ""}]})"},
      {"game-topic",
       R"({"id": "a", "type": "counter", "publishes": "game.x", "on": [{"topic": "level.x"}]})"},
      {"bad-count", R"({"id": "a", "type": "counter", "count": 0})"},
      {"bad-route", R"({"id": "a", "type": "monster", "x": 2, "y": 2, "route": "RXL"})"},
      {"bad-sight", R"({"id": "a", "type": "monster", "x": 2, "y": 2, "sight": -1})"},
      {"empty-color", R"({"id": "a", "type": "key", "x": 2, "y": 2, "color": ""})"},
  };
  for (const auto& [kind, objects, fix] : cases)
    expect_fixable(two_rooms_with(objects), kind, Severity::error, fix);
}

TEST(Validate, ErrorsComeKindByKind) {
  const Level level =
      two_rooms_with(R"({"id": "a", "type": "counter", "count": 0}, {"id": "b", "type": "key"},
      {"id": "c", "type": "start", "x": 2, "y": 2}, {"id": "way", "type": "counter", "count": 0})");
  std::vector<std::string> found;
  for (const Problem& problem : validation_errors(level))
    found.push_back(problem.kind + " " + problem.object);
  EXPECT_THAT(found, testing::ElementsAre("duplicate-id way", "extra-start c", "no-place b", "bad-count a",
                                          "bad-count way"));
}

TEST(Validate, WarningsInObjects) {
  const FaultyObjects cases[] = {
      {"unheard-topic", R"({"id": "a", "type": "trigger", "publishes": "t"})", "Stop"},
      {"unpublished-topic", R"({"id": "a", "type": "trigger", "on": [{"topic": "game.tik"}]})", "game.tick"},
      {"unpublished-topic",
       R"({"id": "a", "type": "trigger", "publishes": "plate.pressed", "on": [{"topic": "plate.presed"}]})",
       "plate.pressed"},
      {"unpublished-topic",
       R"({"id": "a", "type": "trigger", "publishes": "door1", "on": [{"topic": "door1"}, {"topic": "door2"}]})",
       "Remove"},
      {"never-published", R"({"id": "a", "type": "decor", "x": 2, "y": 2, "publishes": "t"})"},
      {"missing-key",
       R"({"id": "a", "type": "waydown", "key": "Gold"}, {"id": "k", "type": "key", "x": 2, "y": 2})",
       "gold"},
      {"in-wall", R"({"id": "a", "type": "key", "x": 0, "y": 1})"},
      {"unknown-field", R"({"id": "a", "type": "key", "x": 2, "y": 2, "colour": "red"})", "Rename to color"},
      {"unknown-field", R"({"id": "a", "type": "trigger", "on": [{"topic": "game.tick", "zzz": 1}]})",
       "Remove"},
      {"repeated-line", R"({"id": "b", "type": "button", "x": 2, "y": 2, "mode": "repeat", "publishes": "b"},
          {"id": "c", "type": "counter", "once": false, "publishes": "c", "on": [{"topic": "b", "do": "trigger"}]},
          {"id": "k", "type": "key", "x": 3, "y": 2, "on": [{"topic": "c", "do": "show", "say": "Glint."}]})"},
  };
  for (const auto& [kind, objects, fix] : cases)
    expect_fixable(two_rooms_with(objects), kind, Severity::warning, fix);
}

TEST(Validate, FaultsInTheLayout) {
  const auto changed = [](auto change) {
    Level level = two_rooms_with("");
    change(level);
    return level;
  };
  expect_fixable(changed([](Level& l) { l.objects = {}; }), "no-start", Severity::error);
  expect_fixable(changed([](Level& l) { l.hallways.edit(0).to = "Vault"; }), "broken-reference",
                 Severity::error);
  expect_fixable(changed([](Level& l) { l.hallways = {}; }), "cut-off-room", Severity::warning);
  expect_fixable(changed([](Level& l) { l.width = 14; }), "past-edge", Severity::warning);
  expect_fixable(changed([](Level& l) { l.tiles = {"..X"}; }), "unknown-tile", Severity::warning);
  expect_fixable(changed([](Level& l) {
                   l.unknown = {{"nam", "\"A\""}};
                 }),
                 "unknown-field", Severity::warning, "name");
  expect_fixable(changed([](Level& l) {
                   l.rooms.push_back({"third", {12, 2, 3, 3}});
                   l.hallways.push_back({"side", "hall", "third"});
                 }),
                 "hallway-through-room", Severity::warning);
}

TEST(Validate, NothingIsPlacedWhileThereIsNoFloor) {
  const Level level{.width = 9, .height = 9, .objects = {{.id = "k", .type = "key", .place = Rect{}}}};
  const std::vector<Problem> problems = validate(level);
  ASSERT_EQ(problems.size(), 2U);
  for (const Problem& problem : problems) EXPECT_FALSE(problem.fix) << problem.message;
}

TEST(Validate, RenamingAFieldKeepsItsValue) {
  Level level = two_rooms_with(R"({"id": "a", "type": "key", "x": 2, "y": 2, "colour": "red"})");
  validate(level).at(0).fix.value().apply(level);
  EXPECT_EQ(level.objects[1].text("color"), "red");
}

TEST(Validate, SoundDesignsRaiseNothing) {
  const Level level = two_rooms_with(R"(
    {"id": "torch", "type": "decor", "x": 0, "y": 0},
    {"id": "a", "type": "door", "x": 2, "y": 2, "w": 2}, {"id": "b", "type": "door", "x": 2, "y": 3, "w": 2},
    {"id": "m", "type": "monster", "x": 2, "y": 2},
    {"id": "p", "type": "button", "x": 4, "y": 4, "publishes": "p"},
    {"id": "k", "type": "key", "x": 4, "y": 4, "on": [{"topic": "p", "do": "show", "say": "Once anyway."}]})");
  for (const Problem& problem : validate(level)) ADD_FAILURE() << problem.message;
}

TEST(Validate, TheSharedCasesHaveNoErrorAndSurviveASave) {
  std::vector<Level> levels;
  std::istringstream lines(test::contents(test::source_path("tests/data/levels/cases.jsonl")));
  for (std::string line; std::getline(lines, line);) {
    ASSERT_TRUE(JsonSource::parse(line).value().read(
        [&](JsonValue root) { levels.push_back(parse_level(root.at("level").json()).value().level); }));
  }
  for (const auto& file : std::filesystem::directory_iterator(test::source_path("tests/data/hard"))) {
    levels.push_back(load_level(file).value().level);
  }
  ASSERT_GT(levels.size(), 10U);
  for (const Level& level : levels) {
    const std::vector<Problem> problems = validate(level);
    EXPECT_FALSE(has_errors(problems)) << level.name << ": " << problems[0].message;
    EXPECT_EQ(parse_level(level_text(level)).value().level, level) << level.name;
  }
}

}  // namespace
}  // namespace waydown
