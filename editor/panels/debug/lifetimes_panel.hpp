#pragma once

#include "editor/panels/debug/staircase.hpp"

namespace waydown::ui {

/// The plot of subscriptions over time, above a bar for each one's life against its scope's.
class LifetimesPanel {
 public:
  void draw(DebugContext& context);

 private:
  TimeAxis axis_for(const DebugContext& context, Lane lane);
  void draw_controls(DebugContext& context);
  void draw_plots(DebugContext& context, const TimeAxis& axis);

  Staircase staircase_;
  RowList list_;
  int zoom_ = 0;  ///< the trace is halved this many times
  trace::Cursor first_ = 0;
};

}  // namespace waydown::ui
