#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

namespace waydown::editor {

/// One job at a time on another thread, which may hand in a fuller result again and again.
template <class Value>
class Background {
 public:
  using GoOn = std::function<bool()>;
  using HandIn = std::function<void(Value)>;

  /// `wake` is called from the other thread when take() has something.
  explicit Background(std::function<void()> wake = {}) : wake_(std::move(wake)) {}

  /// Ends the last job first. A job must ask `go_on` every few milliseconds.
  void start(std::function<void(const GoOn& go_on, const HandIn& hand_in)> job) {
    stop();
    thread_ = std::jthread([this, job = std::move(job)](const std::stop_token& stop) {
      job([&] { return !stop.stop_requested(); },
          [&](Value value) {
            // What a job has after it was told to stop is cut short.
            if (stop.stop_requested()) return;
            const std::lock_guard lock(mutex_);
            latest_ = std::move(value);
            if (wake_) wake_();
          });
    });
  }

  void stop() {
    thread_ = {};
    latest_.reset();
  }

  std::optional<Value> take() {
    const std::lock_guard lock(mutex_);
    return std::exchange(latest_, std::nullopt);
  }

 private:
  std::function<void()> wake_;
  std::mutex mutex_;
  std::optional<Value> latest_;
  std::jthread thread_;  ///< last, so that it ends before what it uses
};

}  // namespace waydown::editor
