#include "editor/model/files/recovery.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <set>
#include <tuple>

#include "core/base/system.hpp"
#include "editor/model/files/opening.hpp"
#include "editor/model/files/recovery_file.hpp"
#include "editor/model/files/watching.hpp"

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
  if (const auto& campaign = project.campaign())
    state += fmt::format("\n{} {}", campaign->unsaved, campaign->link.basis);
  for (const ProjectLevel& level : project.levels()) {
    const Document& document = *level.document;
    state += fmt::format("\n{} {} {} {}", document.committed_revision(), document.unsaved(),
                         level.link->basis, to_utf8(document.path()));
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

bool has_edits_to(const ProjectCopy& copy, const Project& project) {
  std::set<Path> open = {real_path(project.path())};
  for (const ProjectLevel& level : project.levels()) open.insert(real_path(level.document->path()));
  open.erase(Path());
  return open.contains(real_path(copy.campaign_path)) ||
         std::ranges::any_of(copy.levels, [&](const auto& entry) {
           return entry.unsaved && open.contains(real_path(entry.path));
         });
}

}  // namespace

/// The copy that a killed editor left. Its lock keeps another editor from offering it at the same time.
struct Recovery::Orphan {
  Path file;
  std::shared_ptr<void> lock;
  ProjectCopy copy;

  void remove() const {
    remove_quietly(file);
    remove_quietly(lock_file_of(file));
  }
};

Recovery::Recovery(const Path& folder) : folder_(folder) {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  file_ = folder / fmt::format("{}-{}.json", now / std::chrono::microseconds(1), system::process_id());
}

Recovery::~Recovery() = default;

bool Recovery::autosave(Workspace& workspace) {
  if (writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
    return false;
  if (writing_.valid()) {
    const Result<> written = finish();
    // A full disk may clear by itself, but a limit is passed until the next edit.
    if (!written && written.error().kind != "limit") copied_.clear();
    if (!std::exchange(failure_reported_, !written) && !written) {
      workspace.notify(Tone::error, "Autosave is not working. " + describe(written.error()));
      return true;
    }
  }
  const std::string state = unsaved_state(workspace.project);
  if (state.empty() && lock_) discard();
  if (state == copied_) return false;
  start_writing(workspace.project);
  return false;
}

void Recovery::start_writing(const Project& project) {
  copied_ = unsaved_state(project);
  if (!lock_) {
    system::make_private_folder(folder_);
    lock_ = system::try_lock(lock_file_of(file_));
  }
  writing_ = std::async(std::launch::async, [file = file_, copy = copy_of(project)] {
    return recovery_text(copy).and_then([&](const std::string& text) { return save_file(file, text); });
  });
}

Result<> Recovery::last_autosave(const Workspace& workspace) {
  std::ignore = finish();  // That was an older state.
  workspace.project.unsaved() ? start_writing(workspace.project) : discard();
  return finish();
}

Result<> Recovery::finish() { return writing_.valid() ? writing_.get() : Result<>(); }

void Recovery::discard() {
  if (writing_.valid()) std::exchange(writing_, {}).wait();
  remove_quietly(file_);
  remove_quietly(lock_file_of(file_));
  lock_.reset();
  copied_.clear();
}

void Recovery::offer(Workspace& workspace, Which which) {
  if (workspace.project.unsaved()) return;
  std::vector<std::shared_ptr<Orphan>> orphans;
  for (const Path& lock_file : locks_newest_first(folder_)) {
    std::shared_ptr<void> lock = system::try_lock(lock_file);
    if (!lock) continue;
    const Path file = Path(lock_file).replace_extension(".json");
    if (!stamp_of(file)) {
      remove_quietly(lock_file);
    } else if (Result<ProjectCopy> copy = load_recovery(file)) {
      orphans.push_back(std::make_shared<Orphan>(Orphan{file, std::move(lock), std::move(*copy)}));
    } else if (which == Which::all) {
      workspace.notify(
          Tone::warning,
          "Unsaved work could not be recovered. It is kept, and is offered again at the next start. " +
              describe(copy.error()));
    }
  }
  const auto others = std::stable_partition(orphans.begin(), orphans.end(), [&](const auto& orphan) {
    return has_edits_to(orphan->copy, workspace.project);
  });
  if (which == Which::of_open_files) orphans.erase(others, orphans.end());
  ask_about(workspace, std::move(orphans));
}

void Recovery::ask_about(Workspace& workspace, std::vector<std::shared_ptr<Orphan>> orphans) {
  if (orphans.empty()) return;
  const std::shared_ptr<Orphan> orphan = orphans.front();
  orphans.erase(orphans.begin());
  const auto next = [this, &workspace, orphans] { ask_about(workspace, orphans); };
  const auto discard_it = [orphan, next] {
    orphan->remove();
    next();
  };
  const auto recover = [this, &workspace, orphan, others = orphans.size()] {
    workspace.project = restore(orphan->copy);
    workspace.mode = Mode::edit;
    remember_file(workspace, workspace.project.path());
    if (last_autosave(workspace)) orphan->remove();
    follow_changes_on_disk(workspace);
    if (others > 0)
      workspace.notify(Tone::info, "More unsaved work is waiting, and will be offered at the next start");
  };
  workspace.ask({"Recover unsaved work?",
                 fmt::format("Waydown stopped while {} had changes that were not saved.", orphan->copy.title),
                 {{"Recover", recover}, {"Discard", discard_it, true}, {"Ask next time", next}}});
}

}  // namespace waydown::editor
