#pragma once

#include <optional>
#include <string>

#include "editor/art/sheet_layout.hpp"
#include "editor/model/workspace.hpp"
#include "editor/platform/texture.hpp"

namespace waydown::ui {

/// Picks the level's walls, floor, hero and types from the user's sprite sheet.
class SheetDialog {
 public:
  explicit SheetDialog(editor::Workspace& workspace);
  void draw();

 private:
  void begin();
  void choose_sheet();
  void load_sheet();
  art::SheetLayout::Cells& cells_of(const std::string& slot);
  void draw_slots(float height);
  void draw_sheet(float height);
  void finish(std::string art);

  editor::Workspace& workspace_;
  std::optional<art::SheetLayout> layout_;  ///< while the dialog is open
  art::Image image_;
  Texture texture_;
  std::string slot_;
};

}  // namespace waydown::ui
