#pragma once

#include <string>
#include <vector>

#include "core/trace/trace.hpp"

namespace waydown::editor {

/// An event, or when `sub` is set a handler that heard it.
struct CausalRow {
  int depth = 0;
  trace::Index event = trace::none;
  trace::Index sub = trace::none;
  trace::Index delivery = trace::none;  ///< none when the trace has no record of the call

  bool operator==(const CausalRow&) const = default;
};

struct CausalTree {
  std::vector<CausalRow> rows;
  bool cut = false;  ///< it had too many causes or effects to list
};

/// The chain that led to an event, then who heard it and what they published, up to the cursor.
CausalTree causal_tree(const trace::Trace& trace, trace::Index event, trace::Cursor cursor);

struct Silence {
  std::string text;
  trace::Index sub = trace::none;  ///< the subscription that it is about
};

/// Why nobody heard an event: the likeliest reason first.
std::vector<Silence> why_unheard(const trace::Trace& trace, trace::Index event);

}  // namespace waydown::editor
