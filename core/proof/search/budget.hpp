#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>

#include "core/proof/proof.hpp"

namespace waydown::proof {

/// What the searches of one proof may still spend, and why they had to stop.
class Budget {
 public:
  explicit Budget(const Options& options) : options_(options) {}

  std::size_t states() const { return states_; }
  std::size_t most_states() const { return std::min(options_.max_states, most_max_states); }
  std::size_t free_bytes() const { return options_.max_bytes - std::min(options_.max_bytes, held_); }
  bool cancelled() const { return cancelled_; }
  Stop stop() const { return stop_; }
  void stop(Stop why) {
    if (stop_ == Stop::none) stop_ = why;
  }

  void cancel(Stop why) {
    cancelled_ = true;
    stop(why);
  }

  /// How many more states a search may keep.
  std::size_t allow(std::size_t bytes_per_state) {
    const std::size_t by_count = most_states() - states_;
    const std::size_t by_memory = free_bytes() / bytes_per_state;
    when_full_ = by_memory < by_count ? Stop::out_of_memory : Stop::out_of_states;
    return std::min(by_count, by_memory);
  }
  void search_is_full() { stop(when_full_); }
  void add_states(std::size_t states) { states_ += states; }
  void hold(std::size_t bytes) { held_ += bytes; }
  void release(std::size_t bytes) { held_ -= bytes; }

  /// Counts work, and now and then reports progress. False once the proof is cancelled or late.
  /// `states` is what the running search has not added yet.
  bool work(std::size_t effort, std::size_t states = 0) {
    effort_ += effort;
    if (effort_ >= effort_between_reports && !cancelled_) report(states);
    return !cancelled_;
  }

 private:
  static constexpr std::size_t effort_between_reports = 100'000;

  void report(std::size_t states) {
    effort_ = 0;
    const bool late = options_.deadline && std::chrono::steady_clock::now() > *options_.deadline;
    cancelled_ = late || (options_.go_on && !options_.go_on(states_ + states));
    if (cancelled_) stop(late ? Stop::out_of_time : Stop::cancelled);
  }

  const Options& options_;
  std::size_t states_ = 0;
  std::size_t held_ = 0;
  std::size_t effort_ = 0;
  bool cancelled_ = false;
  Stop stop_ = Stop::none;
  Stop when_full_ = Stop::out_of_states;
};

}  // namespace waydown::proof
