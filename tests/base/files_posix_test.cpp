#include <gmock/gmock.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "core/base/files.hpp"
#include "tests/support/files.hpp"

namespace waydown {
namespace {

namespace fs = std::filesystem;

// For a child process: root may write anywhere, so it first becomes nobody.
[[noreturn]] void save_as_a_plain_user(const Path& file) {
  if (::geteuid() == 0 && ::setuid(65534) != 0) ::_exit(9);
  const Result<> saved = save_file(file, "new");
  if (!saved) std::fputs(describe(saved.error()).c_str(), stderr);
  ::_exit(saved ? 0 : 1);
}

TEST(SaveFile, AKillAtAnyStageLeavesAWholeFile) {
  for (const SaveStage stage :
       {SaveStage::created, SaveStage::written, SaveStage::flushed, SaveStage::renamed}) {
    const test::TempFolder folder;
    const Path file = folder.write("a.json", "old");
    const auto die_there = [&](SaveStage reached) {
      if (reached == stage) std::raise(SIGKILL);
    };
    EXPECT_EXIT(save_file(file, "new", die_there), testing::KilledBySignal(SIGKILL), "");
    EXPECT_EQ(test::contents(file), stage == SaveStage::renamed ? "new" : "old");
  }
}

TEST(SaveFile, RunningOutOfRoomPartWayLeavesTheOldFileAndNoLitter) {
  const test::TempFolder folder;
  const Path file = folder.write("a.json", "old");
  const auto save_with_room_for_4096_bytes = [&] {
    const rlimit room{4096, 4096};
    ::setrlimit(RLIMIT_FSIZE, &room);
    std::signal(SIGXFSZ, SIG_IGN);
    std::fputs(describe(save_file(file, std::string(10000, 'x')).error()).c_str(), stderr);
    ::_exit(0);
  };
  EXPECT_EXIT(save_with_room_for_4096_bytes(), testing::ExitedWithCode(0),
              "a.json: cannot save: File too large");
  EXPECT_EQ(test::contents(file), "old");
  EXPECT_EQ(test::entries_in(folder.path()), 1);
}

TEST(SaveFile, AFullDeviceIsReported) {
  if (!fs::is_character_file("/dev/full")) GTEST_SKIP() << "this system has no /dev/full";
  EXPECT_EQ(describe(save_file("/dev/full", "new").error()),
            "/dev/full: cannot save: No space left on device");
}

TEST(SaveFile, RespectsAReadOnlyFolderAndAReadOnlyFile) {
  const test::TempFolder folder;
  const Path file = folder.write("a.json", "old");
  for (const auto& [folder_mode, file_mode] : {std::pair{0555, 0666}, std::pair{0777, 0444}}) {
    fs::permissions(folder.path(), static_cast<fs::perms>(folder_mode));
    fs::permissions(file, static_cast<fs::perms>(file_mode));
    EXPECT_EXIT(save_as_a_plain_user(file), testing::ExitedWithCode(1),
                "a.json: cannot save: Permission denied");
    EXPECT_EQ(test::contents(file), "old");
  }
}

TEST(SaveFile, WritesThroughALinkAndKeepsPermissions) {
  const test::TempFolder folder;
  const Path real = folder.write("deep/real.json", "old");
  fs::permissions(real, static_cast<fs::perms>(0640));
  fs::create_symlink("deep/real.json", folder / "link.json");
  ASSERT_TRUE(save_file(folder / "link.json", "new"));
  EXPECT_TRUE(fs::is_symlink(folder / "link.json"));
  EXPECT_EQ(test::contents(real), "new");
  EXPECT_EQ(fs::status(real).permissions(), static_cast<fs::perms>(0640));

  fs::create_symlink("loop.json", folder / "loop.json");
  EXPECT_THAT(save_file(folder / "loop.json", "new").error().cause, testing::HasSubstr("loop"));
}

}  // namespace
}  // namespace waydown
