#include "core/level/json_source.hpp"

#include <gmock/gmock.h>

#include "core/level/limits.hpp"

namespace waydown {
namespace {

std::string json_or_error(std::string_view text) {
  const auto json = canonical_json(text);
  return json ? *json : describe(json.error());
}

TEST(JsonSource, ReadsWhatPeopleType) {
  EXPECT_EQ(json_or_error("// a\r\n{ /* } */ \"b\" /*x*/ : [1.50/*,*/,-2E+3,],\"a//\":{ // ]\n},} // end"),
            R"({"b": [1.50, -2E+3], "a//": {}})");
  EXPECT_EQ(json_or_error(R"("\u00e9\ud83d\udddd\/\"\\\b")"), R"("é🗝/\"\\\u0008")");
}

TEST(JsonSource, KeepsWhatAStrictParserRefuses) {
  EXPECT_EQ(json_or_error("[\"a\tb\", \"\t\\n\"]"), R"(["a\tb", "\t\n"])");
  const std::string huge = "[-1.25e99999, " + std::string(400, '7') + ", 1E400]";
  EXPECT_EQ(json_or_error(huge), huge);
}

TEST(JsonSource, GivesTheLineOfAValue) {
  std::vector<int> lines;
  ASSERT_TRUE(JsonSource::parse("[1,\n/*\n*/ {},\r\n\"a\",\r\r[]]")->read([&](JsonValue root) {
    for (const JsonValue item : root.items()) lines.push_back(item.line());
  }));
  EXPECT_THAT(lines, testing::ElementsAre(1, 3, 4, 6));
}

TEST(JsonSource, NamesThePlaceAndCause) {
  const std::pair<std::string, std::string> cases[] = {
      {" ", "line 1:2: the file is empty"},
      {"{\"a\": 1,\n \"\\u0061\": 2}", "line 2:2: duplicate key 'a', first given on line 1"},
      {"[1\r\n 2]", "line 2:2: expected ',' or ']', found '2'"},
      {"[\"é\",,]", "line 1:6: expected a value"},
      {"{\"a\": [", "cut short"},
      {"\"a\\", "unknown escape"},
      {"{'a': 1}", "double quotes"},
      {"[\"a\n\"]", "closing quote is missing"},
      {"[\"caf\xE9\"]", "save the file as UTF-8"},
      {R"("\ud83d")", "half of a character"},
      {"[NaN]", "found 'NaN'"},
      {"[01]", "may not start with 0"},
      {"1 /* open", "never closed"},
      {"{} {}", "expected the end of the file"},
      {"[\n<<<<<<< HEAD", "merge conflict"},
      {"/* é */ [,]", "line 1:10: expected a value, found ','"},
      {"{\"a\":,}", "line 1:6: expected a value"},
      {"{\"a\" 1}", "line 1:6: expected ':', found '1'"},
      {"{\"a\": 1\r\"b\": 2}", "line 2:1: expected ',' or '}'"},
      {"[1,}", "line 1:4: expected a value"},
      {"[1./**/]", "line 1:4: expected a digit"},
      {"[1.]", "line 1:4: expected a digit"},
      {"[1e999e]", "found"},
      {"[\"surrogate \\q\"]", "line 1:13: unknown escape"},
      {std::string("{}\0{}", 5), "line 1:3: expected the end of the file, found the character U+0000"},
      {"\xEF\xBB\xBF\xEF\xBB\xBF{}", "U+FEFF"},
      {std::string(100'000, '['), "deeper than the limit"},
  };
  for (const auto& [text, message] : cases) EXPECT_THAT(json_or_error(text), testing::HasSubstr(message));
}

TEST(JsonSource, KeepsNestingUpToTheLimit) {
  const std::string deep = std::string(limits::max_nesting, '[') + std::string(limits::max_nesting, ']');
  EXPECT_EQ(json_or_error(deep), deep);
}

TEST(JsonSource, StepsOverLongValuesAndGivesThePath) {
  const std::string filler = "\"" + std::string(63, 'x') + "\\\"" + std::string(500, ']') + "\"";
  const auto source =
      JsonSource::parse("{\"a\": [[" + filler + "], " + filler + ",\n{\"x\": 1.5}]}", "f.json");
  const Result<> read = source->read([](JsonValue root) {
    for (const JsonValue item : root.at("a").items()) {
      if (item.is_object()) item.at("x").integer();
    }
  });
  EXPECT_EQ(describe(read.error()), "f.json:2:7: a[2].x: expected a whole number, found 1.5");
}

}  // namespace
}  // namespace waydown
