#pragma once

#include <string>

#include "editor/panels/debug/debug_context.hpp"

namespace waydown::ui {

/// Accepting a finding, and choosing the source editor.
class DebugDialogs {
 public:
  void draw(DebugContext& context);

 private:
  void draw_accepting(DebugContext& context);
  void draw_editor_choice(DebugContext& context);

  std::string typed_;
};

}  // namespace waydown::ui
