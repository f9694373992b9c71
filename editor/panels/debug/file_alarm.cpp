#include "editor/panels/debug/file_alarm.hpp"

#include <chrono>
#include <utility>

namespace waydown::ui {
namespace {

auto size_and_time_of(const Path& file) {
  std::error_code ignored;
  return std::pair(file_size(file, ignored), last_write_time(file, ignored));
}

}  // namespace

FileAlarm::FileAlarm(const Path& file, std::function<void()> wake)
    : thread_([this, file, wake = std::move(wake), known = size_and_time_of(file)]() mutable {
        std::unique_lock lock(mutex_);
        while (!stopped_.wait_for(lock, std::chrono::milliseconds(150), [this] { return stopping_; })) {
          const auto now = size_and_time_of(file);
          if (std::exchange(known, now) != now) wake();
        }
      }) {}

FileAlarm::~FileAlarm() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  stopped_.notify_one();
  thread_.join();
}

}  // namespace waydown::ui
