#pragma once

#include <cstdint>
#include <functional>
#include <map>

#include "editor/panels/edit/edit_context.hpp"

namespace waydown::ui {

/// The map under the designer's mouse. Each level keeps its own view.
class EditCanvas {
 public:
  explicit EditCanvas(EditContext& context) : context_(context) {}

  /// Fills the current ImGui window. `covered` is the height that a list below has taken from it; the map
  /// stays put when that changes. `draw_extra` draws over the map and under the selection.
  void draw(float covered, const std::function<void(ImDrawList&)>& draw_extra);

 private:
  struct View {
    Camera camera;
    Tile shift;
  };

  void follow_document(ImVec2 min, ImVec2 max, float covered);
  void handle_mouse(const editor::Pointer& pointer, bool hovered, bool panning);
  void scroll_at_edges();
  void open_menu(Tile tile);
  void draw_menu();

  void draw_first_steps(ImDrawList& list);

  EditContext& context_;
  std::map<std::uint64_t, View> views_;  // by the document's identity
  std::uint64_t shown_ = 0;
  Tile shift_;
  float covered_ = 0;
  Camera fitted_;  // while the camera is still this, the level is fitted again when the window changes
  bool menu_open_ = false;
};

}  // namespace waydown::ui
