#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "core/base/system.hpp"
#include "core/base/system/win32.hpp"
#include "tests/support/files.hpp"

namespace waydown {
namespace {

Path echo_program() {
  std::wstring own(32768, L'\0');
  own.resize(::GetModuleFileNameW(nullptr, own.data(), static_cast<DWORD>(own.size())));
  return Path(own).replace_filename("stand_in_echo.exe");
}

/// What stand_in_echo hears of `words` when `program` is started with them.
std::string heard_through(const Path& program, const std::vector<std::string>& words) {
  const test::TempFolder folder;
  std::vector<std::string> arguments{to_utf8(program), to_utf8(folder / "heard")};
  arguments.insert(arguments.end(), words.begin(), words.end());
  STARTUPINFOEXW start{};
  PROCESS_INFORMATION started{};
  if (const Result<> made = system::create_process(arguments, 0, start, started); !made)
    return made.error().cause;
  ::CloseHandle(started.hThread);
  ::WaitForSingleObject(system::Handle(started.hProcess).get(), INFINITE);
  return test::contents(folder / "heard");
}

TEST(StartProgram, ArgumentsArriveAsTheyWereGiven) {
  const std::vector<std::string> words{"two words",   "", R"(a"b)", R"(C:\a b\)", R"(\\"\")",
                                       "鍵 & %PATH%", "*"};
  EXPECT_EQ(heard_through(echo_program(), words), fmt::format("{}\n", fmt::join(words, "\n")));
}

TEST(StartProgram, ABatchFileGetsTextOrIsNotStarted) {
  const test::TempFolder folder;
  folder.write("my editor/code", "#!/bin/sh");
  folder.write("my editor/code.cmd", "@\"" + system::narrow(echo_program().native()) + "\" %*\r\n");
  EXPECT_EQ(heard_through(folder / "my editor/code", {"--goto", "a&b (1).ts:3"}), "--goto\na&b (1).ts:3\n");
  for (const char* word : {"%PATH%.ts", "a\"&b"})
    EXPECT_THAT(heard_through(folder / "my editor/code", {word}), testing::HasSubstr("as plain text"));
}

TEST(StartProgram, LooksOnThePathAlone) {
  EXPECT_TRUE(system::has_program("notepad"));
  const Path before = std::filesystem::current_path();
  std::filesystem::current_path(echo_program().parent_path());
  EXPECT_FALSE(system::has_program("stand_in_echo"));
  std::filesystem::current_path(before);
}

TEST(System, AFileHasOneTruePathInAnyCase) {
  const test::TempFolder folder;
  const Path file = folder.write("Levels/Cave.json", "");
  EXPECT_EQ(system::true_path(folder / "levels\\CAVE.JSON"), system::true_path(file));
  EXPECT_EQ(system::true_path(folder / "LEVELS/new.json"), system::true_path(folder / "Levels/new.json"));
  EXPECT_NE(system::true_path(folder / "Levels/new.json"), system::true_path(file));
}

TEST(System, SettingsRoamAndRecoveryFilesDoNot) {
  EXPECT_THAT(to_utf8(system::config_folder()), testing::EndsWith("/AppData/Roaming/Waydown"));
  EXPECT_THAT(to_utf8(system::state_folder()), testing::EndsWith("/AppData/Local/Waydown"));
}

}  // namespace
}  // namespace waydown
