#pragma once

#include "editor/model/debug/event_log.hpp"
#include "editor/model/debug/finding_list.hpp"
#include "editor/model/debug/subscriber_table.hpp"

namespace waydown::editor {

/// The debugger's lists. Each does no work until its update() is called, so hidden tabs cost nothing.
struct DebugViews {
  FindingList findings;
  SubscriberTable subscribers;
  SubscriberTable lifetimes;
  SubscriberTable survivors;  ///< of a level change
  EventLog log;

  /// Whether the list should scroll to the selection; the panel that does so clears it.
  bool reveal_sub = false;
  bool reveal_event = false;
  /// Counts the traces, so that panels know when to drop what they remember.
  unsigned generation = 0;
};

}  // namespace waydown::editor
