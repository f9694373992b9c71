#include "core/trace/reader.hpp"

#include <gmock/gmock.h>

#include <random>

#include "core/trace/findings.hpp"
#include "core/trace/line_words.hpp"
#include "core/trace/site.hpp"
#include "tests/support/files.hpp"
#include "tests/support/traces.hpp"

namespace waydown::trace {
namespace {

using testing::HasSubstr;

const std::string first_line = "{\"t\":\"trace\",\"version\":1}\n";

/// What a trace says about its one damaged line, which stands between two good ones.
std::string damage_from(const std::string& line) {
  const Trace trace = read_trace(first_line + line + "\n{\"t\":\"end\"}\n", "a.jsonl").value();
  EXPECT_EQ(trace.size(), 2U);
  EXPECT_EQ(trace.line_of(1), 3);
  EXPECT_TRUE(trace.partial());
  return trace.damage.size() == 1 ? describe(trace.damage[0]) : "";
}

TEST(Reader, TakesPiecesCutAnywhere) {
  const std::string text = test::contents(test::source_path("tests/data/traces/phaser3-leak.jsonl"));
  Reader reader;
  for (std::size_t at = 0; at < text.size(); at += 37) reader.feed(std::string_view(text).substr(at, 37));
  EXPECT_EQ(reader.trace().size(), 1827U);
  EXPECT_TRUE(findings(reader.trace()) == findings(read_trace(text).value()));
}

// Whole lines are scanned in batches, and a line that comes in pieces is parsed alone.
TEST(Reader, ABatchReadsAsItsLinesDoAlone) {
  const std::string deep = R"({"t":"end","data":)" + std::string(300, '[') + std::string(300, ']') + "}";
  const std::string parts[] = {R"({"t":"end"})",
                               R"({"t":"end")",
                               R"({"t":"end","data":[)",
                               "]}",
                               "}",
                               "\"",
                               "\\",
                               "7",
                               ",",
                               " ",
                               "\r",
                               "\xFF",
                               "/*",
                               "*/",
                               deep};
  const auto summary = [](Reader& reader) {
    reader.finish();
    std::string text;
    for (Index i = 0; i < reader.trace().size(); ++i) text += std::to_string(reader.trace().line_of(i)) + ' ';
    for (const Error& error : reader.trace().damage) text += describe(error);
    return text;
  };
  std::minstd_rand random;
  for (int round = 0; round < 1000; ++round) {
    std::string text = first_line;
    for (int part = 0; part < 8; ++part) {
      text += parts[random() % 2 == 0 ? 0 : random() % std::size(parts)];
      if (random() % 4 != 0) text += '\n';
    }
    Reader whole, bytes;
    whole.feed(text);
    for (const char byte : text) bytes.feed({&byte, 1});
    ASSERT_EQ(summary(whole), summary(bytes)) << text;
  }
}

TEST(Reader, ReadsAHandEditedTraceAsACleanOne) {
  const auto clean =
      findings(read_trace(test::trace_text("sub sub=3 topic=a//b scope=1 once=true; close scope=1")).value());
  const std::string edited =
      "// by hand\r\n\r\n{\"t\": \"trace\", \"version\": \"1\"},\r\n/* two\r\nlines */\r\n"
      "{\"t\": \"Sub\", \"sub\": 3.0, \"topic\": \"a//b\", \"scope\": \"1\", \"once\": \"True\", \"bus\": "
      "null,} // x\r\n"
      "{\"t\": \"weather\", \"topic\": {}}\r{\"t\": \"close\", \"scope\": 1e0, \"extra\": [1,],}";
  std::string utf16 = "\xFF\xFE";
  for (const char letter : edited) utf16 += {letter, '\0'};
  for (const std::string& bytes : {edited, "\xEF\xBB\xBF" + edited, utf16}) {
    const Trace trace = read_trace(bytes).value();
    ASSERT_FALSE(trace.partial());
    EXPECT_EQ(trace.line_of(3), 8);
    EXPECT_TRUE(trace.subs.at(0).once);
    EXPECT_TRUE(findings(trace) == clean);
  }
}

TEST(Reader, KeepsIdsApartThatOnlyLookAlike) {
  const Trace trace = read_trace(R"({"t":"sub","sub":1,"topic":"a"}
{"t":"sub","sub":"01","topic":"a"}
{"t":"sub","sub":-1,"topic":"a"}
{"t":"sub","sub":2000000000,"topic":"a"}
{"t":"sub","sub":123456789012345678901234567890,"topic":"half \ud83d"}
{"t":"unsub","sub":"-1"}
{"t":"unsub","sub":"2000000000"}
{"t":"unsub","sub":"123456789012345678901234567890"})")
                          .value();
  EXPECT_FALSE(trace.partial());
  EXPECT_EQ(trace.subs.size(), 5U);
  EXPECT_EQ(trace.totals_at(none).live, 2U);
  EXPECT_EQ(trace.text[trace.subs[4].topic], "half \xEF\xBF\xBD");
}

TEST(Reader, NamesADamagedLineAndUsesTheRest) {
  EXPECT_EQ(damage_from("{\"t\":\"pub\" /* x"), "a.jsonl:2: not one whole JSON object");
  EXPECT_EQ(damage_from("[1]"), "a.jsonl:2: a record must be a JSON object");
  EXPECT_EQ(damage_from(R"({"t":"sub","sub":1})"), "a.jsonl:2: the record has no \"topic\"");
  EXPECT_EQ(damage_from(R"({"t":"unsub","sub":1,"sub":2})"), "a.jsonl:2: duplicate key \"sub\"");
  EXPECT_EQ(damage_from(R"({"t":"unsub","sub":[]})"), "a.jsonl:2: \"sub\" must be a string or a number");
  EXPECT_EQ(damage_from("{\"t\":\"open\",\"scope\":\"\xE9\"}"), "a.jsonl:2: not valid UTF-8");
  EXPECT_THAT(damage_from(std::string(5000, '[') + std::string(5000, ']')), HasSubstr("limit of 256"));
  EXPECT_THAT(damage_from(std::string(max_line_bytes + 1, 'x')), HasSubstr("limit of 16 MiB"));
}

TEST(Reader, TakesAPayloadNestedAHundredDeep) {
  const std::string data = std::string(100, '[') + std::string(100, ']');
  const Trace trace = read_trace(R"({"t":"pub","event":1,"topic":"a","data":)" + data + "}").value();
  EXPECT_EQ(trace.text[trace.events.at(0).data], data);
}

TEST(Reader, PointsOutLikelySlipsOnce) {
  const Trace trace =
      read_trace(
          test::trace_text("sub sub=1 topic=a scoep=A colour=red; clsoe scope=A; clsoe scope=B; weather"))
          .value();
  ASSERT_EQ(trace.slips.size(), 2U);
  EXPECT_EQ(describe(trace.slips[0]), R"(line 1: skipped the unknown field "scoep"; did you mean "scope"?)");
  EXPECT_THAT(trace.slips[1].cause, HasSubstr(R"(record type "clsoe"; did you mean "close"?)"));
  EXPECT_FALSE(trace.partial());
}

TEST(Reader, KnowsAFieldOnlyByEveryLetterOfItsName) {
  for (const std::string_view word : key_words) {
    EXPECT_EQ(word_for(key_for(word)), word);
    for (std::size_t at = 0; at < word.size(); ++at) {
      std::string changed(word);
      changed[at] = '-';
      EXPECT_EQ(key_for(changed), Key::unknown) << changed;
    }
  }
}

TEST(Reader, TakesPythonsNonNumbers) {
  const Trace trace = read_trace(R"({"t":"pub","event":1,"topic":"NaN","data":[NaN,-Infinity,-1]})").value();
  EXPECT_EQ(trace.text[trace.events.at(0).data], "[null,null,-1]");
}

TEST(Reader, ReportsAReusedId) {
  const Trace trace = read_trace(test::trace_text("sub sub=1 topic=a; sub sub=1 topic=b")).value();
  EXPECT_EQ(describe(trace.damage.at(0)), "line 2: the subscription id \"1\" is used twice in one run");
}

TEST(Reader, ReportsALineCutShortByACrash) {
  const std::string crashed = first_line + R"({"t":"sub","su)";
  EXPECT_THAT(read_trace(crashed)->damage.at(0).cause, HasSubstr("cut short"));
  const Trace restarted = read_trace(crashed + first_line).value();
  EXPECT_EQ(restarted.runs.size(), 2U);
  EXPECT_EQ(restarted.damaged_lines, 1U);
  EXPECT_THAT(read_trace(first_line + "/* a\n" + first_line)->damage.at(0).cause, HasSubstr("never closed"));
}

TEST(Reader, RefusesANewerVersionAndWhatIsNoTrace) {
  EXPECT_THAT(read_trace(R"({"t":"trace","version":2})").error().cause, HasSubstr("version 2"));
  EXPECT_THAT(read_trace("{\n\"format\": 1\n}\n").error().cause, HasSubstr("one JSON record a line"));
}

TEST(Reader, LinksCausesAndDeliveries) {
  const Trace trace =
      read_trace(test::trace_text("sub sub=1 topic=a; pub event=1 topic=a turn=4; deliver event=1 sub=1;"
                                  "pub event=2 topic=b cause=1 cause_sub=1; dropped count=9"))
          .value();
  EXPECT_THAT(trace.effects_of(0), testing::ElementsAre(1));
  EXPECT_THAT(trace.effects_of(0, 3), testing::IsEmpty());
  EXPECT_THAT(trace.deliveries_of(0), testing::ElementsAre(0));
  EXPECT_EQ(trace.turn_at(1), std::nullopt);
  EXPECT_EQ(trace.turn_at(4), 4);
  EXPECT_EQ(trace.gap_text(), "The findings are partial: the recorder dropped 9 records.");
}

TEST(Site, IsShortenedFromPathsAndUrls) {
  EXPECT_EQ(short_site("C:\\game\\main.lua:12"), "main.lua:12");
  EXPECT_EQ(short_site("http://localhost:5173/src/a.js?t=17:20:4"), "a.js:20");
  EXPECT_EQ(short_site("somewhere"), "somewhere");
}

}  // namespace
}  // namespace waydown::trace
