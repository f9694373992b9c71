#pragma once

#include <imgui.h>

#include <cstdint>
#include <tuple>
#include <vector>

#include "editor/panels/debug/debug_context.hpp"
#include "editor/panels/debug/row_list.hpp"

namespace waydown::ui {

/// A stretch of the trace, laid across a stretch of the screen.
struct TimeAxis {
  Lane lane;
  trace::Cursor first = 0;
  trace::Cursor last = 0;

  /// Both stay within the axis.
  float x_of(trace::Cursor cursor) const;
  trace::Cursor cursor_at(float x) const;
};

/// The number of subscriptions over time, sampled every few pixels, and again only when the axis changes.
class Staircase {
 public:
  enum class Count { live, ghosts };

  void sample(const DebugContext& context, const TimeAxis& axis);
  std::uint32_t peak(Count count) const { return count == Count::live ? peak_.live : peak_.ghosts; }

  /// Each fills the axis between two heights. A count is scaled to its own peak.
  void draw(Count count, float top, float bottom, float opacity = 1) const;
  void draw_level_changes(const trace::Trace& trace, float top, float bottom) const;
  /// Makes the area an item that moves the cursor when dragged, and draws the cursor over it.
  void scrub(DebugContext& context, const char* id, float top, float bottom) const;

 private:
  struct Step {
    float x = 0;
    std::uint32_t live = 0;
    std::uint32_t ghosts = 0;
  };
  struct Boundary {
    float x = 0;
    trace::Index scope = trace::none;  ///< the one that lasts until here
  };

  void raise_peak(const trace::Trace& trace, trace::Cursor from, trace::Cursor to);

  TimeAxis axis_;
  std::tuple<unsigned, trace::Cursor, trace::Cursor, float, float> sampled_;
  std::vector<Step> steps_;
  std::vector<Boundary> boundaries_;
  Step peak_;
};

}  // namespace waydown::ui
