#include "editor/model/actions.hpp"

#include <gmock/gmock.h>

namespace waydown::editor {
namespace {

TEST(ActionTable, AShortcutClashesOnlyWithinAMode) {
  ActionTable table;
  table.add({.id = "room", .shortcuts = {"R"}, .modes = {Mode::edit}});
  table.add({.id = "restart", .shortcuts = {"R"}, .modes = {Mode::play}});
  EXPECT_THAT(table.clashes(), testing::IsEmpty());
  EXPECT_EQ(table.for_shortcut("R", Mode::play)->id, "restart");
  EXPECT_EQ(table.for_shortcut("R", Mode::debug), nullptr);
  table.add({.id = "reload", .shortcuts = {"R"}});
  EXPECT_THAT(table.clashes(),
              testing::ElementsAre("R runs both room and reload", "R runs both restart and reload"));
}

TEST(ActionTable, SearchPutsTheClosestLabelFirst) {
  ActionTable table;
  table.add({.id = "quit", .label = "Quit", .menu = "File", .hint = "Asks to save first"});
  table.add({.id = "as", .label = "Save level as", .menu = "File"});
  table.add({.id = "save", .label = "Save", .menu = "File"});
  table.add({.id = "off", .label = "Save replay", .menu = "Play", .enabled = [] { return false; }});
  std::vector<std::string> ids;
  for (const Action* action : table.search("SAVE", Mode::edit)) ids.push_back(action->id);
  EXPECT_THAT(ids, testing::ElementsAre("save", "as", "quit"));
}

}  // namespace
}  // namespace waydown::editor
