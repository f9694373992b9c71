#include "editor/model/files/file_browser.hpp"

#include <gmock/gmock.h>

#include "tests/support/files.hpp"

namespace waydown::editor {
namespace {

TEST(FileBrowser, ListsFoldersFirstAndOnlyWantedFiles) {
  const test::TempFolder folder;
  for (const char* name : {"b.json", "A.JSON", "notes.txt", ".hidden.json", "z/inner.json"})
    folder.write(name, "");
  FileBrowser browser({.endings = {".json"}}, folder.path());
  std::vector<std::string> names;
  for (const auto& entry : browser.entries()) names.push_back(entry.name);
  EXPECT_THAT(names, testing::ElementsAre("z", "A.JSON", "b.json"));

  browser.name = "z";
  EXPECT_EQ(browser.accept(), std::nullopt);
  browser.name = "inner.json";
  EXPECT_EQ(browser.accept(), folder / "z/inner.json");
  browser.name = "../none.json";
  EXPECT_EQ(browser.accept(), std::nullopt);
  EXPECT_THAT(browser.complaint(), testing::HasSubstr("There is no file"));
}

TEST(FileBrowser, SavingCompletesTheName) {
  const test::TempFolder folder;
  FileBrowser browser({.purpose = FileRequest::Purpose::save, .endings = {".level.json"}}, folder.path());
  for (const auto& [typed, meant] :
       {std::pair{"a", "a.level.json"}, {"v1.2", "v1.2.level.json"}, {"a.json", "a.json"}}) {
    browser.name = typed;
    EXPECT_EQ(browser.accept(), folder / meant);
  }
  browser.name = "new";
  browser.make_folder();
  EXPECT_EQ(browser.folder(), folder / "new");
}

}  // namespace
}  // namespace waydown::editor
