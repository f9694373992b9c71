#include <gmock/gmock.h>

#include "core/base/text.hpp"
#include "editor/model/teaching/live_playtests.hpp"
#include "tests/model/open_project.hpp"

namespace waydown::editor {
namespace {

class DroppedFiles : public OpenProject {
 protected:
  DroppedFiles() {
    workspace.openers[FileKind::runs] = [this](const Path& file) { pile.add(file); };
  }
  Path write_run(std::string_view name) {
    return write(name, test::contents(test::source_path("tests/data/frozen/v1.run.json")));
  }

  teaching::RunPile pile;
};

TEST_F(DroppedFiles, EveryRunIsTakenWithItsLevelAndADamagedOneIsNamed) {
  const std::vector<Path> files = {write("cut.json", "{"), write_run("a.json"),
                                   write_level("l.json", "Caves"), write_run("more/b.json").parent_path()};
  ASSERT_TRUE(open_runs_among(workspace, files));
  EXPECT_THAT(titles(), testing::ElementsAre("Caves"));
  EXPECT_EQ(pile.runs.size(), 2U);
  ASSERT_EQ(pile.skipped.size(), 1U);
  EXPECT_EQ(pile.skipped[0].file, to_utf8(files[0]));
}

TEST_F(DroppedFiles, ALevelThatSpeaksOfRunsIsStillALevel) {
  const std::vector<Path> files = {write_level("l.json", "waydown-run")};
  open_file(workspace, files[0]);
  EXPECT_THAT(titles(), testing::ElementsAre("waydown-run"));
  EXPECT_FALSE(open_runs_among(workspace, std::vector{write_level("m.json", "WD1.")}));
  EXPECT_TRUE(pile.runs.empty() && pile.skipped.empty());
}

}  // namespace
}  // namespace waydown::editor
