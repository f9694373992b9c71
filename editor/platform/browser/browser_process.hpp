#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.hpp"

// The operating system's part of `waydown watch`.
namespace waydown::ui {

/// A running browser and the two ends of its debugging pipe. Dropping it ends the browser and its helpers.
class BrowserProcess {
 public:
  virtual ~BrowserProcess() = default;

  /// Waits for bytes. Empty once the browser has gone, or hang_up() was called.
  virtual std::string read() = 0;
  /// What a browser that has gone cannot take is dropped.
  virtual void write(std::string_view bytes) = 0;
  /// Closes the pipe, at which a browser quits. It may be called while another thread reads.
  virtual void hang_up() = 0;
};

/// The installed Chromium, Chrome or Edge; empty when there is none.
std::string find_browser();

/// Starts `arguments[0]` with what --remote-debugging-pipe expects, and with its output going to `log`.
/// Ctrl+C does not reach it, so that the trace can still be ended.
Result<std::unique_ptr<BrowserProcess>> start_browser(std::vector<std::string> arguments,
                                                      const std::string& log);

/// Whether a browser with a window could start.
bool has_desktop();

}  // namespace waydown::ui
