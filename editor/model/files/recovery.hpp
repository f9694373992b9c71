#pragma once

#include <future>
#include <memory>
#include <string>

#include "editor/model/workspace.hpp"

namespace waydown::editor {

/// Keeps a copy of unsaved work in a file of its own, and offers the files of editors that were killed.
/// A lock, which the system drops however a process ends, tells those from editors that still run.
class Recovery {
 public:
  explicit Recovery(const Path& folder);
  /// Leaves the copy where it is; only discard() removes it.
  ~Recovery();
  Recovery(const Recovery&) = delete;
  Recovery& operator=(const Recovery&) = delete;

  /// Brings the copy up to date in the background. Call it now and then. Returns whether it added a notice.
  bool autosave(Workspace& workspace);
  /// Waits for the write in progress.
  Result<> finish();
  /// The user has saved or given up the work.
  void discard();

  /// Asks about the newest copy that a killed editor left, if there is one.
  void offer(Workspace& workspace);

 private:
  Path folder_;
  Path file_;
  std::shared_ptr<void> lock_;
  std::string copied_;  // tells the state that the copy holds
  std::future<Result<>> writing_;
  bool failure_reported_ = false;
};

}  // namespace waydown::editor
