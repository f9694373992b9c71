#include "editor/model/debug/subscriber_table.hpp"

#include <gmock/gmock.h>

#include <numeric>
#include <random>

#include "core/trace/reader.hpp"
#include "editor/model/debug/table_export.hpp"
#include "tests/support/traces.hpp"

namespace waydown::editor {
namespace {

std::vector<TableRow> rows_in(const SubscriberTable& table) {
  std::vector<TableRow> rows;
  for (std::size_t i = 0; i < table.size(); ++i) rows.push_back(table.row(i));
  return rows;
}

std::string table_csv(const trace::Trace& trace, trace::Cursor cursor, const SubscriberTable& table) {
  return export_subscriptions(trace, cursor, table.subscriptions(trace), TableFormat::csv);
}

TableQuery random_table_query(std::mt19937& random) {
  return {.filter = static_cast<SubFilter>(random() % 4),
          .search = random() % 4 == 0 ? "t1" : "",
          .grouping = static_cast<SubGrouping>(random() % 4),
          .sort = static_cast<SubColumn>(random() % 6),
          .reversed = random() % 2 == 0,
          .folded = {static_cast<std::uint32_t>(random() % 8)}};
}

TEST(SubscriberTable, AtAnyCursorEqualsAFreshReadUpToThere) {
  std::size_t rows_seen = 0;
  for (std::uint32_t seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const auto lines = test::random_trace(seed, 300);
    SubscriberTable scrubbed;
    scrubbed.query = random_table_query(random);
    trace::Reader growing;
    for (const std::string& line : lines) {
      growing.feed(line);
      if (random() % 20 != 0) continue;
      const auto cursor = static_cast<trace::Cursor>(random() % (growing.trace().size() + 1));
      scrubbed.update(growing.trace(), growing.trace().size());
      scrubbed.update(growing.trace(), static_cast<trace::Cursor>(random() % (growing.trace().size() + 1)));
      scrubbed.update(growing.trace(), cursor);

      const auto fresh_lines = lines.begin() + (cursor == 0 ? 0 : growing.trace().line_of(cursor - 1));
      const auto fresh =
          trace::read_trace(std::accumulate(lines.begin(), fresh_lines, std::string())).value();
      SubscriberTable expected;
      expected.query = scrubbed.query;
      expected.update(fresh, cursor);
      ASSERT_EQ(rows_in(scrubbed), rows_in(expected));
      ASSERT_EQ(table_csv(growing.trace(), cursor, scrubbed), table_csv(fresh, cursor, expected));
      rows_seen += expected.size();
    }
  }
  EXPECT_GT(rows_seen, 2000U);
}

TEST(SubscriberTable, GroupsCountsAndPutsGhostsFirst) {
  const auto trace =
      trace::read_trace(test::trace_text("sub sub=1 topic=b; sub sub=2 topic=b scope=A; sub sub=3 topic=a; "
                                         "sub sub=4 topic=c; unsub sub=4; close scope=A"))
          .value();
  SubscriberTable table;
  table.query.grouping = SubGrouping::topic;
  table.update(trace, trace.size());
  const auto heading = [&](trace::Index sub, std::uint32_t members, std::uint32_t ghosts) {
    return TableRow{trace::none, table.group_key(trace.subs[sub]), members, ghosts};
  };
  EXPECT_EQ(rows_in(table),
            (std::vector{heading(2, 1, 0), TableRow{2}, heading(0, 2, 1), TableRow{1}, TableRow{0}}));
}

TEST(SubscriberTable, MarksDoublesAndNeverHidesAnEngineGhost) {
  const auto trace =
      trace::read_trace(test::trace_text("sub sub=1 topic=a owner=1 handler=h; sub sub=2 topic=a owner=1 "
                                         "handler=h; sub sub=3 topic=b library=true;"
                                         "sub sub=4 topic=c library=true scope=A; close scope=A"))
          .value();
  SubscriberTable table;
  table.query.engine = false;
  table.update(trace, trace.size());
  EXPECT_EQ(table.subscriptions(trace), (std::vector<trace::Index>{3, 0, 1}));
  EXPECT_THAT(table_csv(trace, trace.size(), table), testing::HasSubstr(R"("double","a")"));
}

TEST(RowSet, FindsRowsAcrossBlocks) {
  RowSet rows(20'000);
  for (std::size_t place = 0; place < 20'000; place += 7) rows.flip(place, 1);
  rows.flip(7, -1);
  EXPECT_EQ(rows.place_of(2000), 14'007U);
  EXPECT_EQ(rows.row_of(14'007), 2000U);
}

TEST(TableExport, KeepsTextAsTextInASpreadsheet) {
  const auto trace =
      trace::read_trace(R"j({"t":"sub","sub":1,"topic":"=SUM(\"a\",1)","handler":"mar1","site":"007"})j")
          .value();
  const std::vector<trace::Index> subs{0};
  EXPECT_THAT(export_subscriptions(trace, 1, subs, TableFormat::csv),
              testing::HasSubstr(R"j("live","'=SUM(""a"",1)","","","","'mar1","'007",)j"));
  EXPECT_THAT(export_subscriptions(trace, 1, subs, TableFormat::json),
              testing::HasSubstr(R"("site": "007")"));
}

}  // namespace
}  // namespace waydown::editor
