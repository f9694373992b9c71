#pragma once

#include <span>
#include <string_view>

#include "editor/model/play/play_plan.hpp"
#include "editor/model/play/play_session.hpp"

// The guided tour. Each stop is a real run of the levels in levels/tour, and nothing in it is staged.
namespace waydown::editor {

struct TourStop {
  std::string_view title;
  std::string_view story;
  std::string_view look_for;  ///< where to look once the run has ended
  std::string_view file;
  play::Teardown teardown = play::Teardown::scoped;
  std::string_view moves;
  DebugTab tab = DebugTab::findings;
  std::string_view culprit;  ///< id of an object to select at the end
  std::string_view topic;    ///< or a topic, whose last event is selected
  bool cured = false;
};

std::span<const TourStop> tour_stops();
Result<PlayPlan> plan_for_stop(const TourStop& stop);
/// Turns the debugger to what the stop is about.
void point_out(const TourStop& stop, Debugger& debugger);

}  // namespace waydown::editor
