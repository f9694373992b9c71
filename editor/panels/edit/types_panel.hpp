#pragma once

#include <string>

#include "editor/model/edit/own_types.hpp"
#include "editor/panels/edit/edit_context.hpp"

namespace waydown::ui {

/// The dialogs that make a preset and add a field to it, and the actions on types.
class TypeDialogs {
 public:
  explicit TypeDialogs(EditContext& context);
  void draw();

 private:
  enum class Open { none, preset, field };

  void draw_preset();
  void draw_field();

  EditContext& context_;
  Open open_ = Open::none;
  std::string name_;
  int kind_ = 0;
  std::string choices_;
  std::string objection_;
};

/// The level inspector's list of types files and presets.
void draw_type_sources(EditContext& context);
/// The object inspector's buttons for presets.
void draw_preset_buttons(EditContext& context);
/// A strip that names the mistake in a types file, if there is one.
void draw_types_mistake(EditContext& context);

}  // namespace waydown::ui
