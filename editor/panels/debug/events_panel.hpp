#pragma once

#include "editor/panels/debug/debug_context.hpp"
#include "editor/panels/debug/event_details.hpp"
#include "editor/panels/debug/row_list.hpp"

namespace waydown::ui {

/// The event log, above the details of the selected event.
class EventsPanel {
 public:
  EventsPanel() { list_.follows = true; }
  void draw(DebugContext& context);

 private:
  void draw_topics(DebugContext& context);

  RowList list_;
  RowList topics_;
  EventDetails details_;
};

}  // namespace waydown::ui
