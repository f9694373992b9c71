#pragma once

#include <memory>

#include "editor/panels/screen.hpp"
#include "editor/platform/trace_feed.hpp"

namespace waydown::ui {

/// The Debug screen, taking its trace from a listener.
std::unique_ptr<Screen> make_listening_screen(editor::Workspace& workspace,
                                              std::unique_ptr<TraceListener> listener);

}  // namespace waydown::ui
