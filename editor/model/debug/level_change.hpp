#pragma once

#include <cstddef>
#include <vector>

#include "core/trace/trace.hpp"

namespace waydown::editor {

/// A game may go on tearing down just after it closes a scope. This is the moment when it has finished.
trace::Cursor end_of_teardown(const trace::Trace& trace, trace::Cursor from, trace::Cursor limit);

/// How many scopes have closed by the cursor. They are the first of Trace::closed_scopes.
std::size_t level_changes_at(const trace::Trace& trace, trace::Cursor cursor);

/// What the closing of one scope did to the subscriptions.
struct LevelChange {
  trace::Index scope = trace::none;
  trace::Index next_scope = trace::none;  ///< the one that opened after it
  trace::Cursor after = 0;                ///< just past its closing
  std::vector<trace::Index> ended;        ///< its own, gone by the time it closed; spent onces aside
  std::vector<trace::Index> leaked;       ///< its own, live after it closed
  std::vector<trace::Index> cut_off;      ///< those of others, swept away with it
  std::size_t survivors = 0;              ///< those of others, rightly live
  std::size_t older_ghosts = 0;
};

/// `change` is a place in Trace::closed_scopes.
LevelChange level_change(const trace::Trace& trace, std::size_t change, trace::Cursor cursor);

}  // namespace waydown::editor
