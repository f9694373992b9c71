#pragma once

#include <string>

#include "editor/model/workspace.hpp"

namespace waydown::ui {

/// The command palette: type a few letters of any action and run it.
class Palette {
 public:
  void open();
  void draw(editor::Workspace& workspace);

 private:
  bool open_ = false;
  std::string query_;
  int chosen_ = 0;
};

}  // namespace waydown::ui
