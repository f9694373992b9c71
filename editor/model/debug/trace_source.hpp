#pragma once

#include <optional>
#include <string>

#include "core/base/result.hpp"

namespace waydown::editor {

struct TraceChunk {
  bool restart = false;  ///< forget all that came before `text`: the file was truncated or replaced
  std::string text;      ///< bytes of the trace, cut anywhere
  bool more = false;     ///< more is waiting already
};

/// Where a trace comes from while its game runs.
class TraceSource {
 public:
  virtual ~TraceSource() = default;

  /// What has arrived since the last call: about a megabyte at most, or nothing. It never waits.
  virtual Result<TraceChunk> poll() = 0;
  /// The file's path or the address, for the user.
  virtual std::string name() const = 0;
  /// The share of a file that has been handed over, from 0 to 1.
  virtual std::optional<float> progress() const { return std::nullopt; }

  /// Whether the user can tell the game's probe that a level has ended, for a game that does not say so
  /// itself.
  virtual bool can_change_level() const { return false; }
  /// Has the probe close the running level's scope and open the next.
  virtual void change_level() {}
};

}  // namespace waydown::editor
