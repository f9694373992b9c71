#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "core/import/open_map.hpp"
#include "tests/support/files.hpp"

namespace waydown::import {
namespace {

TEST(Answers, EachOneSettlesItsAssumption) {
  const Result<OpenMap> first = open_map(test::source_path("tests/data/import/doubts.tmx"));
  ASSERT_TRUE(first) << describe(first.error());
  std::set<std::string> kinds;
  for (const Assumption& assumption : first->dungeons[0].assumptions) {
    kinds.insert(assumption.kind);
    for (const Answer& answer : assumption.answers) {
      SCOPED_TRACE(assumption.id + " / " + answer.label);
      const Result<OpenMap> next =
          edited_side_file("", answer.edits)
              .and_then([&](const std::string& text) { return parse_side_file(text, first->side.path); })
              .and_then([&](const SideFile& side) {
                return read_source(first->file, {.more_maps = side.maps}).and_then([&](const Source& source) {
                  return open_map(std::make_shared<const Source>(source), side);
                });
              });
      ASSERT_TRUE(next) << describe(next.error());
      const std::vector<Assumption>& left = next->dungeons[0].assumptions;
      // An answer about one object leaves the others of its class.
      const auto same = std::ranges::find(left, assumption.id, &Assumption::id);
      EXPECT_TRUE(same == left.end() || same->objects.size() < assumption.objects.size());
      EXPECT_EQ(std::ranges::count(left, "unused-entry", &Assumption::kind), 0);
    }
  }
  EXPECT_GE(kinds.size(), 18);
}

TEST(SideEdits, KeepWhatTheyDoNotTouch) {
  const std::string before =
      R"({"note": "ours", "objects": {"b": "door", "a": {"kept": true}}, "accept": "x"})";
  EXPECT_EQ(edited_side_file(before, {{{"objects", "b", "key"}, R"("red")"},
                                      {{"objects", "a", "kept"}},
                                      {{"accept"}, R"("y")", true}}),
            R"({
  "note": "ours",
  "objects": {
    "b": {"type": "door", "key": "red"}
  },
  "accept": [
    "x",
    "y"
  ]
}
)");
}

}  // namespace
}  // namespace waydown::import
