#pragma once

#include <string>
#include <vector>

#include "core/trace/trace.hpp"

// What a trace can and cannot show, to be said beside its findings.
namespace waydown::trace {

/// What the probe watched, and then a sentence for each thing that it did not.
std::vector<std::string> coverage_text(const Trace& trace);

/// The delivery whose handler had not returned when the last run's records stopped; or `none`.
Index running_delivery(const Trace& trace);

/// Says that the game may have died, and in which handler. Empty when the last run has its `end`.
std::string no_end_text(const Trace& trace);

}  // namespace waydown::trace
