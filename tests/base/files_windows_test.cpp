#include <gmock/gmock.h>

#include "core/base/system/win32.hpp"
#include "tests/support/files.hpp"

namespace waydown {
namespace {

constexpr DWORD reading = FILE_SHARE_READ;
constexpr DWORD writing = reading | FILE_SHARE_WRITE;
constexpr DWORD anything = writing | FILE_SHARE_DELETE;

system::Handle hold(const Path& file, DWORD others_may) {
  return system::open_handle(file, GENERIC_READ, others_may, OPEN_EXISTING);
}

TEST(SaveFile, ReplacesAFileThatAnotherProgramHoldsOpen) {
  for (const DWORD sharing : {anything, writing, reading | FILE_SHARE_DELETE}) {
    for (const std::string text : {"new", "new, and longer than the old"}) {
      const test::TempFolder folder;
      const Path file = folder.write("a.json", "the old text");
      {
        const system::Handle held = hold(file, sharing);
        ASSERT_TRUE(held);
        EXPECT_TRUE(save_file(file, text)) << sharing;
        EXPECT_EQ(test::contents(file), text);
      }
      EXPECT_EQ(test::entries_in(folder.path()), 1);
    }
  }
}

TEST(SaveFile, SaysSoWhenTheHolderForbidsAnyChange) {
  const test::TempFolder folder;
  const Path file = folder.write("a.json", "old");
  const system::Handle held = hold(file, reading);
  const Result<> saved = save_file(file, "new");
  ASSERT_FALSE(saved);
  EXPECT_EQ(saved.error().cause, "cannot save: " + std::system_category().message(ERROR_SHARING_VIOLATION));
  EXPECT_EQ(test::contents(file), "old");
  EXPECT_EQ(test::entries_in(folder.path()), 1);
}

TEST(SaveFile, TheFileIsWholeAtEveryStage) {
  const test::TempFolder folder;
  const Path file = folder.write("a.json", "old");
  std::vector<std::string> seen;
  EXPECT_TRUE(save_file(file, "new", [&](SaveStage) { seen.push_back(test::contents(file)); }));
  EXPECT_THAT(seen, testing::ElementsAre("old", "old", "old", "new"));
}

TEST(SaveFile, RespectsAReadOnlyFile) {
  const test::TempFolder folder;
  const Path file = folder.write("a.json", "old");
  ::SetFileAttributesW(file.c_str(), FILE_ATTRIBUTE_READONLY);
  const Result<> saved = save_file(file, "new");
  ::SetFileAttributesW(file.c_str(), FILE_ATTRIBUTE_NORMAL);
  ASSERT_FALSE(saved);
  EXPECT_EQ(saved.error().cause, "cannot save: Permission denied");
  EXPECT_EQ(test::contents(file), "old");
}

TEST(Paths, TextThatIsNotUtf8NamesAMissingFile) {
  EXPECT_EQ(describe(read_file(to_path("a\\\xFF.json")).error()),
            "a/\uFFFD.json: cannot read: No such file or directory");
}

}  // namespace
}  // namespace waydown
