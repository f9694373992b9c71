#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "core/base/files.hpp"
#include "editor/model/debug/trace_source.hpp"

// Live attach: the text of a trace as a running game writes or sends it.
namespace waydown::ui {

/// Reads a regular file from its start, and goes on as it grows.
/// A file that is truncated, rewritten or replaced is a restart.
Result<std::unique_ptr<editor::TraceSource>> follow_file(const Path& file);

constexpr std::size_t max_batch_bytes = std::size_t{8} << 20;

/// A server on 127.0.0.1 to whose /trace a game posts its records. Its name is the address to send to.
class TraceListener : public editor::TraceSource {
 public:
  /// Why a request was refused since the last call, for the user; or empty. It is not yet printable().
  virtual std::string take_notice() = 0;
  /// Stops listening, within two seconds whatever the senders do. All that was taken is then there to poll.
  virtual void finish() = 0;
};

/// `port` is as the user typed it; "0" picks a free one. `allowed` is the value of --allow: the origins and
/// host names to accept besides the local ones, with commas between. `wake` is called from another thread
/// when there is something to poll or a notice.
Result<std::unique_ptr<TraceListener>> listen_for_traces(std::string_view port, std::string_view allowed,
                                                         std::function<void()> wake);

}  // namespace waydown::ui
