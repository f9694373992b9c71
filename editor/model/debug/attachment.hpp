#pragma once

#include <chrono>
#include <memory>

#include "editor/model/debug/debugger.hpp"
#include "editor/model/debug/trace_source.hpp"

namespace waydown::editor {

/// Feeds a Debugger from a source, a slice at a time, so that the window stays alive through a long load.
class Attachment {
 public:
  enum class State { loading, following, cancelled, failed };

  Attachment(Debugger& debugger, std::unique_ptr<TraceSource> source);

  /// Reads what is waiting, for about this long at most. Says whether more is waiting.
  bool pump(std::chrono::milliseconds budget);
  /// Stops reading. What has been read stays.
  void cancel() { state_ = State::cancelled; }

  State state() const { return state_; }
  TraceSource& source() const { return *source_; }
  const Error& failure() const { return failure_; }
  /// Whether the trace ends in the middle of a line.
  bool cut_short() const { return cut_short_; }

 private:
  bool read_chunk();

  Debugger& debugger_;
  std::unique_ptr<TraceSource> source_;
  State state_ = State::loading;
  Error failure_;
  bool cut_short_ = false;
};

}  // namespace waydown::editor
