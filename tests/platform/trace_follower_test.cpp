#include <gmock/gmock.h>

#include <fstream>
#include <memory>
#include <string>
#include <string_view>

#include "editor/platform/trace_feed.hpp"
#include "tests/support/files.hpp"

namespace waydown::ui {
namespace {

class FollowedFile : public testing::Test {
 protected:
  void append(std::string_view text) const { std::ofstream(file, std::ios::app | std::ios::binary) << text; }

  /// All that is waiting, with "<restart>" where the file began again.
  std::string news() {
    std::string text;
    for (bool more = true; more;) {
      const editor::TraceChunk chunk = source->poll().value();
      text += (chunk.restart ? "<restart>" : "") + chunk.text;
      more = chunk.more;
    }
    return text;
  }

  test::TempFolder folder;
  Path file = folder.write("trace.jsonl", "one\ntw");
  std::unique_ptr<editor::TraceSource> source = follow_file(file).value();
};

TEST_F(FollowedFile, GivesEachByteOnce) {
  EXPECT_EQ(news(), "one\ntw");
  EXPECT_EQ(news(), "");
  append("o\n");
  EXPECT_EQ(news(), "o\n");
}

TEST_F(FollowedFile, RestartsWhenTruncated) {
  news();
  std::filesystem::resize_file(file, 0);
  EXPECT_EQ(news(), "<restart>");
  append("new\n");
  EXPECT_EQ(news(), "new\n");
}

TEST_F(FollowedFile, RestartsWhenANewRunHasOutgrownTheOldOne) {
  const std::string same_start(10'000, 'x');
  folder.write("trace.jsonl", same_start + "old\n");
  news();
  folder.write("trace.jsonl", same_start + "new and longer\n");
  EXPECT_EQ(news(), "<restart>" + same_start + "new and longer\n");
}

TEST_F(FollowedFile, WaitsForOneThatIsDeletedAndMadeAgain) {
  news();
  std::filesystem::remove(file);
  EXPECT_EQ(news(), "");
  append("another run\n");
  EXPECT_EQ(news(), "<restart>another run\n");
}

TEST_F(FollowedFile, ComesInPiecesWithProgress) {
  folder.write("trace.jsonl", std::string(4 << 20, 'x'));
  EXPECT_EQ(source->poll()->text.size(), 1U << 20);
  EXPECT_EQ(source->progress(), 0.25F);
  EXPECT_EQ(news().size(), 3U << 20);
  EXPECT_EQ(source->progress(), 1.0F);
}

TEST_F(FollowedFile, MustBeAFile) {
  EXPECT_THAT(describe(follow_file(folder / "absent").error()), testing::HasSubstr("absent: cannot read"));
  EXPECT_THAT(describe(follow_file(folder.path()).error()), testing::HasSubstr("regular file"));
}

}  // namespace
}  // namespace waydown::ui
