#pragma once

#include <string>

#include "editor/panels/edit/object_form.hpp"

namespace waydown::ui {

/// The fields of what is selected, or of the level when nothing is.
class Inspector {
 public:
  explicit Inspector(EditContext& context) : context_(context), form_(context), objects_(context, form_) {}

  /// Fills the current ImGui window.
  void draw();

 private:
  void draw_heading(std::string_view title, std::string_view icon, const Object* object = nullptr);
  void draw_level();
  void draw_level_rules();
  void draw_topics();
  void draw_id(editor::Part part);
  void draw_room(editor::Part part);
  void draw_hallway(editor::Part part);
  void draw_hallway_end(editor::Part part, const char* label, std::string Hallway::*end);
  void draw_objects();

  EditContext& context_;
  Form form_;
  ObjectForm objects_;
  ImGuiID shown_ = 0;
};

}  // namespace waydown::ui
