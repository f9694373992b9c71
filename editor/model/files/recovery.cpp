#include "editor/model/files/recovery.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "core/base/system.hpp"
#include "editor/model/files/recovery_file.hpp"

namespace waydown::editor {
namespace {

Path lock_file_of(Path copy) { return copy.replace_extension(".lock"); }

void remove_quietly(const Path& file) {
  std::error_code ignored;
  std::filesystem::remove(file, ignored);
}

// Differs whenever the recovery file would; empty when nothing is unsaved.
std::string unsaved_state(const Project& project) {
  if (!project.unsaved()) return "";
  std::string state = project.title() + "\n" + to_utf8(project.path());
  for (const ProjectLevel& level : project.levels()) {
    const Document& document = *level.document;
    state += fmt::format("\n{} {} {}", document.committed_revision(), document.unsaved(),
                         to_utf8(document.path()));
  }
  return state;
}

// The names start with the time, so they sort by age.
std::vector<Path> locks_newest_first(const Path& folder) {
  std::vector<Path> locks;
  std::error_code code;
  for (std::filesystem::directory_iterator item(folder, code); !code && item != decltype(item)();
       item.increment(code)) {
    if (item->path().extension() == ".lock") locks.push_back(item->path());
  }
  std::sort(locks.rbegin(), locks.rend());
  return locks;
}

}  // namespace

Recovery::Recovery(const Path& folder) : folder_(folder) {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  file_ = folder / fmt::format("{}-{}.json", now / std::chrono::microseconds(1), system::process_id());
}

Recovery::~Recovery() = default;

bool Recovery::autosave(Workspace& workspace) {
  if (writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
    return false;
  if (const Result<> written = finish(); !written) {
    copied_.clear();
    if (!std::exchange(failure_reported_, true)) {
      workspace.notify(Tone::error, "Autosave is not working. " + describe(written.error()));
      return true;
    }
  }
  const std::string state = unsaved_state(workspace.project);
  if (state.empty() && lock_) discard();
  if (state == copied_) return false;
  copied_ = state;
  if (!lock_) {
    std::error_code ignored;  // the write reports it
    std::filesystem::create_directories(folder_, ignored);
    lock_ = system::try_lock(lock_file_of(file_));
  }
  writing_ = std::async(std::launch::async, [file = file_, copy = copy_of(workspace.project)] {
    return save_file(file, recovery_text(copy));
  });
  return false;
}

Result<> Recovery::finish() { return writing_.valid() ? writing_.get() : Result<>(); }

void Recovery::discard() {
  if (writing_.valid()) std::exchange(writing_, {}).wait();
  remove_quietly(file_);
  remove_quietly(lock_file_of(file_));
  lock_.reset();
  copied_.clear();
}

void Recovery::offer(Workspace& workspace) {
  for (const Path& lock_file : locks_newest_first(folder_)) {
    const std::shared_ptr<void> lock = system::try_lock(lock_file);
    if (!lock) continue;
    const Path file = Path(lock_file).replace_extension(".json");
    if (!stamp_of(file)) {
      remove_quietly(lock_file);
      continue;
    }
    const Result<ProjectCopy> copy = load_recovery(file);
    if (!copy) {
      workspace.notify(Tone::warning, "Unsaved work could not be recovered. " + describe(copy.error()));
      continue;
    }
    const auto remove_copy = [file, lock_file, lock] {
      remove_quietly(file);
      remove_quietly(lock_file);
    };
    const auto recover = [this, &workspace, copy = *copy, remove_copy] {
      workspace.project = restore(copy);
      workspace.mode = Mode::edit;
      autosave(workspace);
      if (finish()) remove_copy();
    };
    workspace.ask({"Recover unsaved work?",
                   fmt::format("Waydown stopped while {} had changes that were not saved.", copy->title),
                   {{"Recover", recover}, {"Discard", remove_copy, true}, {"Ask next time"}}});
    return;
  }
}

}  // namespace waydown::editor
