#pragma once

#include <string>
#include <string_view>

#include "core/trace/findings.hpp"

namespace waydown::trace {

/// A ghost's fix in its engine's idiom, as lines to paste; empty when the trace does not say which that is.
/// `source` is the line that subscribed, if it is known: the fix then uses the game's own names.
std::string fix_code(const Trace& trace, const Finding& finding, std::string_view source = {});

}  // namespace waydown::trace
