#include "editor/platform/trace_batches.hpp"

#include <gtest/gtest.h>

#include <cstdint>
#include <string>

namespace waydown::ui {
namespace {

constexpr TraceBatches::Time batch_time{};
constexpr const char* dropped_line = "{\"t\":\"dropped\",\"count\":1}\n";

TEST(TraceBatches, WaitForAMissingOneOnlySoLong) {
  TraceBatches batches;
  batches.add({"a", 1, "second"}, batch_time);
  EXPECT_EQ(batches.take(batch_time + TraceBatches::patience / 2, SIZE_MAX), "");
  EXPECT_EQ(batches.take(batch_time + TraceBatches::patience, SIZE_MAX),
            std::string(dropped_line) + "second\n");
  batches.add({"a", 0, "too late"}, batch_time);
  EXPECT_FALSE(batches.has_ready());
}

TEST(TraceBatches, FinishTheOldRunBeforeTheNew) {
  TraceBatches batches;
  batches.add({"a", 1, "old"}, batch_time);
  batches.add({"b", 0, "new"}, batch_time);
  EXPECT_EQ(batches.take(batch_time, SIZE_MAX),
            std::string(dropped_line) + "old\n{\"t\":\"trace\",\"version\":1}\nnew\n");
}

TEST(TraceBatches, TakeNoMoreThanTheyCanHoldUntilSomeAreRead) {
  TraceBatches batches;
  const TraceBatch large{.lines = std::string(max_batch_bytes, '\n')};
  for (int i = 0; i < 8; ++i) ASSERT_EQ(batches.add(large, batch_time), TraceBatches::Outcome::taken);
  EXPECT_EQ(batches.add(large, batch_time), TraceBatches::Outcome::full);
  EXPECT_EQ(batches.take(batch_time, 1).size(), max_batch_bytes);
  EXPECT_EQ(batches.add(large, batch_time), TraceBatches::Outcome::taken);
}

}  // namespace
}  // namespace waydown::ui
