#pragma once

#include "editor/panels/debug/debug_context.hpp"

namespace waydown::ui {

/// One card a cause. One card at a time is open.
void draw_findings(DebugContext& context);

}  // namespace waydown::ui
