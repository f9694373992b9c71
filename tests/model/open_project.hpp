#pragma once

#include <gtest/gtest.h>

#include <chrono>

#include "core/level/level_file.hpp"
#include "editor/model/files/opening.hpp"
#include "tests/support/files.hpp"

namespace waydown::editor {

/// A workspace and a folder, with what a user does to both.
class OpenProject : public testing::Test {
 protected:
  static Level named(std::string name) { return {.name = std::move(name), .width = 4, .height = 4}; }

  /// Writes as another program would, with a later time however coarse the file system's clock is.
  Path write(std::string_view name, std::string_view bytes) {
    Path file = folder.write(name, bytes);
    std::filesystem::last_write_time(file,
                                     std::filesystem::last_write_time(file) + std::chrono::seconds(++writes));
    return file;
  }
  Path write_level(std::string_view file, std::string name) {
    return write(file, level_text(named(std::move(name))));
  }
  Path write_campaign(const std::string& levels) {
    return write("c.campaign.json",
                 R"({"format": "waydown-campaign", "version": 1, "levels": [)" + levels + "]}");
  }
  std::string name_in(std::string_view file) { return load_level(folder / file).value().level.name; }

  Document& document() { return workspace.project.document(); }
  void rename(std::string name) { document().apply("Rename", named(std::move(name))); }

  std::vector<std::string> titles() const {
    std::vector<std::string> found;
    for (const ProjectLevel& level : workspace.project.levels()) found.push_back(level.title());
    return found;
  }

  void answer(std::string_view label) {
    ASSERT_FALSE(workspace.questions.empty());
    const auto& answers = workspace.questions.front().answers;
    for (std::size_t i = 0; i < answers.size(); ++i) {
      if (answers[i].label == label) return workspace.answer(i);
    }
    FAIL() << "no answer " << label << " to " << workspace.questions.front().title;
  }
  void choose(std::string_view name) {
    ASSERT_TRUE(workspace.file_request);
    std::exchange(workspace.file_request, std::nullopt)->chosen(folder / name);
  }

  test::TempFolder folder;
  Workspace workspace;
  int writes = 0;
};

}  // namespace waydown::editor
