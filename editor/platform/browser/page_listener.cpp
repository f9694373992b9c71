#include "editor/platform/browser/page_listener.hpp"

#include <utility>

namespace waydown::ui {

PageListener::PageListener(std::unique_ptr<WatchedPage> page, std::string url, std::optional<double> seconds,
                           std::function<Clock::time_point()> now)
    : page_(std::move(page)),
      url_(std::move(url)),
      seconds_(seconds),
      now_(std::move(now)),
      started_(now_()) {}

Result<editor::TraceChunk> PageListener::poll() {
  if (failure_) return fail(*failure_);
  if (over_) return editor::TraceChunk();
  PageNews news = page_->take_news();
  const Clock::time_point now = now_();
  notices_.insert(notices_.end(), news.notices.begin(), news.notices.end());
  if (news.opened && !opened_) opened_ = now;
  if (opened_ && seconds_ && std::chrono::duration<double>(now - *opened_).count() >= *seconds_) finish();
  has_own_levels_ = has_own_levels_ || news.lines.find(R"("engine":"phaser")") != std::string::npos;

  // A page that hangs has not shown that it is free of ghosts.
  const auto give_up = [&](const char* cause) {
    failure_ = Error{.kind = "io", .cause = cause, .file = url_};
  };
  if (!opened_ && (finishing_ || news.over || now - started_ > patience)) give_up("the page did not open");
  if (!news.over && finishing_ && now - *finishing_ > patience) give_up("the page stopped answering");
  if (news.failure) failure_ = news.failure;
  over_ = news.over && !failure_;
  return editor::TraceChunk{.text = std::move(news.lines), .more = failure_.has_value()};
}

std::string PageListener::take_notice() {
  if (notices_.empty()) return {};
  std::string notice = std::move(notices_.front());
  notices_.pop_front();
  return notice;
}

void PageListener::finish() {
  if (finishing_ || over_) return;
  finishing_ = now_();
  page_->end_trace();
}

}  // namespace waydown::ui
