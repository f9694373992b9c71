#pragma once

#include <memory>

#include "editor/model/import/map_reader.hpp"
#include "editor/model/workspace.hpp"

namespace waydown::ui {

/// Opens maps in place, with a dialog while a large one is read, and keeps the open one up to date.
class MapOpener {
 public:
  explicit MapOpener(editor::Workspace& workspace);
  void update();
  void draw();

 private:
  editor::Workspace& workspace_;
  Path file_;
  std::unique_ptr<editor::MapReader> reader_;
};

/// "Reading map 12 of 300", and a bar.
void draw_reading_progress(const editor::MapReader& reader);

}  // namespace waydown::ui
