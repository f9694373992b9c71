#include "core/base/files.hpp"

#include <gmock/gmock.h>

#include <chrono>
#include <set>
#include <thread>

#include "core/base/system.hpp"
#include "tests/support/files.hpp"

namespace waydown {
namespace {

TEST(SaveFile, TakesAnyName) {
  const test::TempFolder folder;
  const Path file = folder.write("уровни é/鍵 😀.json", "old");
  ASSERT_TRUE(save_file(file, "new"));
  EXPECT_EQ(test::contents(file), "new");
  EXPECT_EQ(test::entries_in(file.parent_path()), 1);
}

TEST(ReadFile, SaysWhyItCannot) {
  const test::TempFolder folder;
  EXPECT_EQ(read_file(folder / "none").error().cause, "cannot read: No such file or directory");
  EXPECT_EQ(read_file(folder.path()).error().cause, "cannot read: it is a folder");
  EXPECT_EQ(read_file(folder.write("big", "12345"), 4).error().kind, "limit");
}

TEST(ReadFile, BuiltInFilesAreTheCheckoutsAndCannotBeSavedOver) {
  const Path file = builtin_path("levels/learning.campaign.json");
  EXPECT_EQ(test::contents(file), test::contents(test::source_path("levels/learning.campaign.json")));
  EXPECT_THAT(save_file(file, "").error().cause, testing::HasSubstr("save a copy"));
}

TEST(Paths, AreWrittenWithForwardSlashes) {
  EXPECT_EQ(to_utf8((to_path("уровни/./a") / "b.json").lexically_normal()), "уровни/a/b.json");
}

TEST(System, TellsApartWritesWithinOneSecond) {
  const test::TempFolder folder;
  EXPECT_FALSE(system::time_written(folder / "a"));
  std::set<std::filesystem::file_time_type> times;
  for (int i = 0; i < 4; ++i) {
    times.insert(system::time_written(folder.write("a", "same")).value());
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  EXPECT_EQ(times.size(), 4U);
  EXPECT_LT(std::chrono::abs(std::filesystem::file_time_type::clock::now() - *times.begin()),
            std::chrono::minutes(10));
}

TEST(System, ALockHasOneHolder) {
  const test::TempFolder folder;
  auto lock = system::try_lock(folder / "lock");
  ASSERT_TRUE(lock);
  EXPECT_FALSE(system::try_lock(folder / "lock"));
  lock.reset();
  EXPECT_TRUE(system::try_lock(folder / "lock"));
}

}  // namespace
}  // namespace waydown
