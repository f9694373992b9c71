#include "editor/model/debug/debugger.hpp"

#include <gmock/gmock.h>

#include <deque>

#include "editor/model/debug/attachment.hpp"
#include "editor/model/debug/causes.hpp"
#include "editor/model/debug/level_change.hpp"
#include "editor/model/debug/views.hpp"
#include "tests/support/files.hpp"
#include "tests/support/traces.hpp"

namespace waydown::editor {
namespace {

class DebuggerTest : public testing::Test {
 protected:
  void SetUp() override { debugger.feed(text); }

  std::vector<trace::Cursor> stops(Stride stride, int direction) {
    std::vector<trace::Cursor> cursors;
    const trace::Cursor last = direction > 0 ? debugger.trace().size() : 0;
    debugger.seek(debugger.trace().size() - last);
    while (debugger.cursor() != last) {
      debugger.step(stride, direction);
      cursors.push_back(debugger.cursor());
    }
    return cursors;
  }

  const std::string text = test::trace_text(
      "open scope=A turn=0; object object=1 ref=key scope=A; sub sub=1 topic=secret owner=1 site=k.cpp:3;"
      "sub sub=2 topic=tick; pub event=1 topic=tick turn=1; deliver event=1 sub=2; close scope=A;"
      "open scope=B; pub event=2 topic=tick turn=2; deliver event=2 sub=2;"
      "pub event=3 topic=secret cause=2 cause_sub=2; deliver event=3 sub=1; end");
  Debugger debugger;
};

TEST_F(DebuggerTest, StepsBothWaysAndPassesOverMutedTopics) {
  EXPECT_THAT(stops(Stride::turn, 1), testing::ElementsAre(4, 8, 13));
  EXPECT_THAT(stops(Stride::turn, -1), testing::ElementsAre(8, 4, 0));
  EXPECT_THAT(stops(Stride::event, 1), testing::ElementsAre(5, 9, 11, 13));
  EXPECT_THAT(stops(Stride::delivery, -1), testing::ElementsAre(12, 10, 6, 0));
  debugger.views().log.toggle_mute("tick");
  EXPECT_THAT(stops(Stride::event, 1), testing::ElementsAre(11, 13));
}

TEST_F(DebuggerTest, EachKindOfBreakpointStopsTheCursor) {
  const auto first_stop = [&](const Breakpoint& breakpoint) {
    debugger.toggle_breakpoint(breakpoint);
    debugger.seek(0);
    debugger.run_to_breakpoint(1);
    debugger.toggle_breakpoint(breakpoint);
    return debugger.cursor();
  };
  EXPECT_EQ(first_stop({Breakpoint::On::topic, "secret"}), 11U);
  EXPECT_EQ(first_stop({.on = Breakpoint::On::subscriber, .sub = 1}), 6U);
  EXPECT_EQ(first_stop({Breakpoint::On::ghost_delivery}), 12U);
}

TEST_F(DebuggerTest, NewRecordsStopAtABreakpointButABranchDoesNot) {
  debugger.toggle_breakpoint({Breakpoint::On::ghost_delivery});
  debugger.reset();
  debugger.feed(text);
  EXPECT_EQ(debugger.take_hit().value().text, "ghost key heard \"secret\"");
  EXPECT_EQ(debugger.cursor(), 12U);
  EXPECT_FALSE(debugger.take_hit());
  debugger.branch(text);
  EXPECT_TRUE(debugger.at_end());
  EXPECT_FALSE(debugger.take_hit());
}

TEST_F(DebuggerTest, AGhostOnTheMapLeadsToItsRowPastAnyFilter) {
  SubscriberTable& table = debugger.views().subscribers;
  table.query.search = "tick";
  debugger.select_object(debugger.find_object("key", "A"));
  table.update(debugger.trace(), debugger.cursor());
  EXPECT_EQ(debugger.tab, DebugTab::subscribers);
  EXPECT_EQ(table.row_of(debugger.selection().sub), 0U);
}

TEST_F(DebuggerTest, TheLogSearchesAndEndsAtTheCursor) {
  EventLog& log = debugger.views().log;
  log.query.search = "TICK";
  log.update(debugger.trace(), 8);
  EXPECT_EQ(log.size(), 4U);  // open, tick, close, open
  log.update(debugger.trace(), 13);
  EXPECT_TRUE(log.row_of(8));
  EXPECT_FALSE(log.row_of(10));
}

TEST_F(DebuggerTest, TheCausalTreeIsTheSameFromEitherEnd) {
  const std::vector<CausalRow> rows{{0, 1}, {1, 1, 1, 1}, {2, 2}, {3, 2, 0, 2}};
  EXPECT_EQ(causal_tree(debugger.trace(), 1, 13).rows, rows);
  EXPECT_EQ(causal_tree(debugger.trace(), 2, 13).rows, rows);
  EXPECT_EQ(causal_tree(debugger.trace(), 1, 10).rows.size(), 2U);
}

TEST_F(DebuggerTest, AcceptingWritesAFileThatKeepsWhatItDoesNotKnow) {
  const test::TempFolder folder;
  const Path file = folder.write(
      "waydown-accepted.json", R"({"format": "waydown-accepted", "version": 1, "findings": [], "by": "me"})");
  debugger.set_folder(folder.path());
  FindingList& list = debugger.views().findings;
  list.update(debugger.trace(), 13);
  const trace::Finding finding = list.finding(debugger.trace(), list.groups().at(0));
  ASSERT_TRUE(list.accept(finding, "meant"));
  list.update(debugger.trace(), 13);
  EXPECT_EQ(list.open(), 0U);
  trace::Finding reread = finding;
  AcceptedFindings::load(file)->look_up(debugger.trace(), reread);
  EXPECT_EQ(reread.accepted, "meant");
  EXPECT_THAT(test::contents(file), testing::HasSubstr(R"("by": "me")"));

  const std::string newer = R"({"format": "waydown-accepted", "version": 2})";
  folder.write("waydown-accepted.json", newer);
  EXPECT_EQ(list.accept(finding, "").error().kind, "version");
  EXPECT_EQ(test::contents(file), newer);
}

class ScriptedSource final : public TraceSource {
 public:
  explicit ScriptedSource(std::deque<TraceChunk> chunks) : chunks_(std::move(chunks)) {}
  std::string name() const override { return "script"; }
  Result<TraceChunk> poll() override {
    if (chunks_.empty()) return TraceChunk{};
    TraceChunk chunk = chunks_.front();
    chunks_.pop_front();
    return chunk;
  }

 private:
  std::deque<TraceChunk> chunks_;
};

TEST_F(DebuggerTest, ACancelledLoadKeepsWhatWasRead) {
  const TraceChunk chunk{.text = test::trace_text("trace version=1; end"), .more = true};
  Attachment attachment(debugger, std::make_unique<ScriptedSource>(std::deque{chunk, chunk}));
  EXPECT_TRUE(attachment.pump({}));
  EXPECT_EQ(attachment.state(), Attachment::State::loading);
  attachment.cancel();
  EXPECT_FALSE(attachment.pump({}));
  EXPECT_EQ(debugger.trace().size(), 2U);
}

std::string silence_after(const std::string& shorthand) {
  const auto trace = trace::read_trace(test::trace_text(shorthand + ";pub event=1 topic=door.open")).value();
  return why_unheard(trace, 0).back().text;
}

TEST(WhyUnheard, NamesTheReason) {
  const std::string sub = "sub sub=1 topic=door.open handler=h scope=A;";
  EXPECT_EQ(silence_after(""), "Nobody had ever subscribed to \"door.open\".");
  EXPECT_EQ(silence_after(sub + "unsub sub=1 why=once"),
            "The listener \"h\" was a once, and is spent (trace line 2).");
  EXPECT_EQ(silence_after(sub + "unsub sub=1 why=scope"),
            "The listener \"h\" ended when A closed (trace line 2).");
  EXPECT_EQ(silence_after(sub + "unsub sub=1 by=B site=src/b.js:4"),
            "The listener \"h\" was removed by B at b.js:4 (trace line 2).");
  EXPECT_THAT(silence_after("sub sub=1 topic=door.opne"),
              testing::HasSubstr("\"door.opne\", which is nearly"));
  EXPECT_THAT(silence_after("sub sub=1 topic=door.open bus=2"), testing::HasSubstr("listens on bus 2"));
  EXPECT_THAT(silence_after(sub + "trace version=1"), testing::HasSubstr("Nobody"));
}

TEST(LevelChange, SortsSubscriptionsByTheirFate) {
  const auto trace =
      trace::read_trace(
          test::trace_text(
              "sub sub=1 topic=a; sub sub=2 topic=b scope=Hud; open scope=A; sub sub=3 topic=c scope=A; sub "
              "sub=4 topic=d scope=A;"
              "unsub sub=3; unsub sub=2 why=bulk by=A; close scope=A; open scope=B; pub event=1 topic=b"))
          .value();
  const LevelChange change = level_change(trace, 0, trace.size());
  EXPECT_THAT(change.ended, testing::ElementsAre(2));
  EXPECT_THAT(change.leaked, testing::ElementsAre(3));
  EXPECT_THAT(change.cut_off, testing::ElementsAre(1));
  EXPECT_EQ(change.survivors, 1U);
  EXPECT_EQ(trace.scope_label(change.next_scope), "B");
}

TEST(LevelChange, ANewBusLosesListenersBeforeTheyAreMissed) {
  const auto trace =
      trace::read_trace(test::trace_text("sub sub=1 topic=a bus=1; sub sub=2 topic=a bus=1 scope=A; close "
                                         "scope=A; bus_end bus=1; open scope=B"))
          .value();
  const LevelChange change = level_change(trace, 0, trace.size());
  EXPECT_THAT(change.cut_off, testing::ElementsAre(0));
  EXPECT_THAT(change.ended, testing::ElementsAre(1));
}

TEST_F(DebuggerTest, AGhostOnAMutedTopicStopsTheCursorAndIsListedMeanwhile) {
  EventLog& log = debugger.views().log;
  debugger.toggle_breakpoint({Breakpoint::On::ghost_delivery});
  log.toggle_mute("secret");
  debugger.run_to_breakpoint(-1);
  EXPECT_EQ(debugger.cursor(), 12U);
  debugger.update_log();
  EXPECT_EQ(log.row_of(10), log.size() - 1);

  debugger.seek(13);
  debugger.update_log();
  EXPECT_FALSE(log.row_of(10));

  log.toggle_mute("secret");
  for (const trace::Cursor cursor : {12, 13}) {
    debugger.seek(cursor);
    debugger.update_log();
    EXPECT_TRUE(log.row_of(10));
  }
}

TEST(SourceCode, IsFoundFromAUrlAndOpenedWithoutAShell) {
  const test::TempFolder folder;
  const Path file = folder.write("src/a {line}; rm.js", "  one\n    two\r\n  three\n");
  const auto excerpt =
      SourceFiles(folder.path()).excerpt("http://localhost:8080/game/src/a%20{line};%20rm.js?v=2:2:7");
  ASSERT_TRUE(excerpt);
  EXPECT_THAT(excerpt->lines, testing::ElementsAre("one", "  two", "three"));
  EXPECT_THAT(editor_arguments("'my editor' --goto {file}:{line}", *excerpt),
              testing::ElementsAre("my editor", "--goto", to_utf8(file) + ":2"));
  EXPECT_FALSE(SourceFiles().excerpt(to_utf8(file) + ":4"));
}

}  // namespace
}  // namespace waydown::editor
