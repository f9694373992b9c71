#pragma once

#include <future>
#include <memory>
#include <string>
#include <vector>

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
  /// Brings the copy up to date and waits for it, for an editor that is told to stop.
  Result<> last_autosave(const Workspace& workspace);
  /// The user has saved or given up the work.
  void discard();

  enum class Which { all, of_open_files };
  /// Asks about the copies that killed editors left, one by one until one is recovered: first those of the
  /// open files, then the newest.
  void offer(Workspace& workspace, Which which = Which::all);

 private:
  struct Orphan;
  void start_writing(const Project& project);
  void ask_about(Workspace& workspace, std::vector<std::shared_ptr<Orphan>> orphans);

  Path folder_;
  Path file_;
  std::shared_ptr<void> lock_;
  std::string copied_;  // tells the state that the copy holds
  std::future<Result<>> writing_;
  bool failure_reported_ = false;
};

}  // namespace waydown::editor
