#pragma once

#include <optional>

#include "editor/model/files/file_browser.hpp"

namespace waydown::ui {

/// Answers the workspace's file requests.
class FileDialog {
 public:
  void draw(editor::Workspace& workspace);

 private:
  void ask_the_system(editor::Workspace& workspace);
  void draw_places(editor::Workspace& workspace);
  /// Returns whether an entry was double-clicked.
  bool draw_entries();
  void accept(editor::Workspace& workspace);

  std::optional<editor::FileBrowser> browser_;
  bool focus_name_ = false;
};

}  // namespace waydown::ui
