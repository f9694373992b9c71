#pragma once

#include "editor/panels/debug/debug_context.hpp"

// The button that adds the engine's rows to a table. A trace with no engine code has none.
namespace waydown::ui {

/// With the gap before it.
float engine_switch_width(const DebugContext& context);
/// Goes on the current line. `rows` is what it shows, such as "engine events".
void draw_engine_switch(const DebugContext& context, bool& shown, const std::string& rows);

}  // namespace waydown::ui
