#include "core/base/text.hpp"

#include <gtest/gtest.h>

#include <array>

#include "core/base/result.hpp"

namespace waydown {
namespace {

TEST(Text, PrintableDisarmsTerminalEscapes) {
  EXPECT_EQ(printable("a\x1b[2Jb\n\t\x7f"), "a\\x1b[2Jb\\n\\t\\x7f");
  EXPECT_EQ(printable("\xc2\x9b"), "\\u009b");
  EXPECT_EQ(printable("cut \xe9"), "cut \\xe9");
  EXPECT_EQ(printable("é 鍵 😀 100%s"), "é 鍵 😀 100%s");
}

TEST(Text, JsonStringsAreAlwaysValid) {
  EXPECT_EQ(json_string("a\"\\\n\x01é"), R"("a\"\\\n\u0001é")");
  EXPECT_EQ(json_string("\xed\xa0\x80"), "\"\uFFFD\uFFFD\uFFFD\"");
}

TEST(Text, CharactersSurviveEncoding) {
  for (const char32_t c : {0x41U, 0x7FU, 0x80U, 0x7FFU, 0x800U, 0xFFFFU, 0x10000U, 0x10FFFFU}) {
    std::string bytes;
    append_character(bytes, c);
    std::string_view rest = bytes;
    EXPECT_EQ(static_cast<unsigned>(take_character(rest)), static_cast<unsigned>(c));
    EXPECT_TRUE(rest.empty());
  }
}

TEST(Text, SuggestsOnlyCloseNames) {
  constexpr std::array<std::string_view, 4> names = {"play", "replay", "color", "x"};
  EXPECT_EQ(nearest_name("paly", names), "play");
  EXPECT_EQ(nearest_name("Colour", names), "color");
  EXPECT_EQ(nearest_name("y", names), "");
  EXPECT_EQ(nearest_name("monster", names), "");
}

TEST(Text, CountsReadNaturally) {
  EXPECT_EQ(count_of(1, "key"), "1 key");
  EXPECT_EQ(count_of(1234567, "delivery", "deliveries"), "1,234,567 deliveries");
}

TEST(Errors, NameFilePlaceAndCause) {
  EXPECT_EQ(describe({"format", "too big", "a.json", 3, 9, "objects[1].x"}),
            "a.json:3:9: objects[1].x: too big");
  EXPECT_EQ(describe({.cause = "too big", .line = 3}), "line 3: too big");
}

}  // namespace
}  // namespace waydown
