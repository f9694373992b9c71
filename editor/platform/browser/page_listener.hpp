#pragma once

#include <chrono>
#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "editor/platform/browser/watched_page.hpp"
#include "editor/platform/trace_feed.hpp"

namespace waydown::ui {

/// A watched page as a source of a trace, which it ends on time.
class PageListener final : public TraceListener {
 public:
  using Clock = std::chrono::steady_clock;

  /// How long a page may take to open, or to hand over the rest of its trace.
  static constexpr std::chrono::seconds patience{90};

  /// `seconds` count from when the page opens.
  PageListener(std::unique_ptr<WatchedPage> page, std::string url, std::optional<double> seconds,
               std::function<Clock::time_point()> now = Clock::now);

  Result<editor::TraceChunk> poll() override;
  std::string name() const override { return url_; }
  std::string take_notice() override;
  /// Asks for the rest of the trace. Poll until over().
  void finish() override;
  bool can_change_level() const override { return !over_ && !has_own_levels_; }
  void change_level() override { page_->mark_level(); }

  bool over() const { return over_; }

 private:
  std::unique_ptr<WatchedPage> page_;
  std::string url_;
  std::optional<double> seconds_;
  std::function<Clock::time_point()> now_;
  Clock::time_point started_;
  std::optional<Clock::time_point> opened_;
  std::optional<Clock::time_point> finishing_;
  std::deque<std::string> notices_;
  std::optional<Error> failure_;
  bool has_own_levels_ = false;
  bool over_ = false;
};

}  // namespace waydown::ui
