#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>

#include "editor/platform/trace_feed.hpp"

namespace waydown::ui {

struct TraceBatch {
  std::string run;                      ///< tells one start of the game from the next; may be empty
  std::optional<std::uint64_t> number;  ///< from 0 in each run; without it, the order of arrival counts
  std::string lines;
};

/// Puts the listener's batches back in the order they were sent. A browser's last batch can overtake
/// the one before it, and a sender that missed an answer sends its batch again.
class TraceBatches {
 public:
  using Time = std::chrono::steady_clock::time_point;
  enum class Outcome : std::uint8_t { taken, old_run, full };

  /// How long later batches wait for a missing one, before the trace says that records were dropped.
  static constexpr std::chrono::seconds patience{2};
  static constexpr std::size_t max_waiting_bytes = 8 * max_batch_bytes;

  Outcome add(TraceBatch batch, Time now);
  /// The lines that are ready: whole batches, until there are `enough` bytes.
  std::string take(Time now, std::size_t enough);
  /// No more will come, so nothing waits any longer. `cut_short` says that a last batch was lost.
  void finish(bool cut_short);
  bool has_ready() const { return !ready_.empty(); }
  bool has_gap() const { return !early_.empty(); }

 private:
  void begin_run();
  void release_in_order();
  void skip_gap();
  void release(std::string lines);

  std::string run_;
  std::deque<std::string> old_runs_;
  bool started_ = false;
  bool header_due_ = false;
  std::uint64_t expected_ = 0;
  std::map<std::uint64_t, std::string> early_;
  Time gap_since_;
  std::deque<std::string> ready_;
  std::size_t waiting_bytes_ = 0;
};

}  // namespace waydown::ui
