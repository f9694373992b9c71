#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "core/base/files.hpp"

namespace waydown::ui {

/// Calls `wake` from another thread when a file changes, so that following one needs no frames while it
/// rests.
class FileAlarm {
 public:
  FileAlarm(const Path& file, std::function<void()> wake);
  ~FileAlarm();

 private:
  std::mutex mutex_;
  std::condition_variable stopped_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace waydown::ui
