#pragma once

#include <functional>
#include <memory>

#include "editor/cli/command.hpp"
#include "editor/platform/trace_feed.hpp"

namespace waydown::trace {
class Reader;
}

// What `debug` and `ghosts` share.
namespace waydown::cli {

Option listen_option();
Option allow_option();
Option trace_option();

/// Has what `listener` hands over written to the file that --trace names, if it names one.
Result<std::unique_ptr<ui::TraceListener>> record_if_asked(std::unique_ptr<ui::TraceListener> listener,
                                                           const Arguments& arguments);

/// Starts the listener that --listen asks for, and says where on standard error. Null without --listen.
Result<std::unique_ptr<ui::TraceListener>> listen_if_asked(const Arguments& arguments,
                                                           std::function<void()> wake);

/// Listens until the game's `end` record, or Ctrl+C.
Result<> feed_from_listener(trace::Reader& reader, const Arguments& arguments);

}  // namespace waydown::cli
