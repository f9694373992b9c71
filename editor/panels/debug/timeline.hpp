#pragma once

#include "editor/panels/debug/staircase.hpp"

namespace waydown::ui {

/// The step buttons and breakpoints, what the cursor stands on, and the scrubber.
class Timeline {
 public:
  static float height();
  void draw(DebugContext& context, std::optional<trace::Cursor> hopeless);

 private:
  Staircase staircase_;
};

}  // namespace waydown::ui
