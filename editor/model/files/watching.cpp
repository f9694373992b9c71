#include "editor/model/files/watching.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/level/campaign.hpp"

namespace waydown::editor {
namespace {

// Records the file's present stamp, and says whether it is a new one.
bool restamp(FileLink& link, const Path& file) {
  if (!is_own_file(file)) return false;
  const auto stamp = stamp_of(file);
  if (stamp == link.stamp) return false;
  link.stamp = stamp;
  link.has_comments = false;
  link.damage.reset();
  return true;
}

void note_unreadable_file(Workspace& workspace, FileLink& link, const Error& error) {
  if (link.stamp) link.damage = error;
  workspace.notify(Tone::warning, fmt::format("{}. The editor keeps its own version.", describe(error)));
}

void reload_or_ask(Workspace& workspace, const Path& file, bool edited, std::string_view consequence,
                   const std::function<void()>& reload) {
  const std::string name = to_utf8(file.filename());
  if (edited) {
    workspace.ask(
        {"The file has changed",
         fmt::format("Another program changed {}, and it has unsaved edits here. {}", name, consequence),
         {{"Reload", reload}, {"Keep mine"}}});
  } else {
    reload();
    workspace.notify(Tone::info, fmt::format("Reloaded {}, which changed on disk", name));
  }
}

void follow_level(Workspace& workspace, ProjectLevel& entry) {
  Document& document = *entry.document;
  const std::uint64_t untouched = std::exchange(entry.link.untouched_revision, 0);
  const bool edited = document.unsaved() && document.committed_revision() != untouched;
  document.mark_unsaved();
  const Result<LevelFile> read = load_level(document.path());
  if (!read) {
    note_unreadable_file(workspace, entry.link, read.error());
    entry.link.untouched_revision = edited ? 0 : document.committed_revision();
    return;
  }
  entry.link.has_comments = read->had_comments;
  const auto reload = [&document, level = read->level] {
    document.apply("Reload from disk", level);
    document.mark_saved(document.path());
  };
  if (read->level == document.committed()) {
    reload();
  } else {
    reload_or_ask(workspace, document.path(), edited, "After a reload, Undo brings them back.", reload);
  }
}

// Open levels keep their edits and history. One with unsaved edits stays, even if the file has dropped it.
void relist_levels(Project& project, const Campaign& listed) {
  const Path shown = project.document().path();
  std::vector<ProjectLevel> before;
  for (std::size_t i = 0; i < project.levels().size(); ++i) before.push_back(std::move(project.level(i)));
  std::vector<ProjectLevel> after;
  for (const std::string& name : listed.levels) {
    const Path file = lasting_path(resolve_path(project.campaign()->path, name));
    const auto open = std::find_if(before.begin(), before.end(), [&](const ProjectLevel& l) {
      return l.document && l.document->path() == file;
    });
    after.push_back(open == before.end() ? read_project_level(file) : std::move(*open));
  }
  for (ProjectLevel& level : before) {
    if (level.document && level.document->unsaved()) after.push_back(std::move(level));
  }
  project.campaign()->name = listed.name;
  project.campaign()->unknown = listed.unknown;
  project.campaign()->unsaved = after.size() != listed.levels.size();
  project.replace_levels(std::move(after));
  for (std::size_t i = 0; i < project.levels().size(); ++i) {
    if (project.levels()[i].document->path() == shown && project.show(i)) break;
  }
}

void follow_campaign(Workspace& workspace, ProjectCampaign& campaign) {
  const bool edited = std::exchange(campaign.unsaved, true);
  const Result<CampaignFile> read = load_campaign(campaign.path);
  if (!read) {
    note_unreadable_file(workspace, campaign.link, read.error());
    return;
  }
  campaign.link.has_comments = read->had_comments;
  reload_or_ask(workspace, campaign.path, edited, "A reload takes its list of levels.",
                [&workspace, listed = read->campaign] { relist_levels(workspace.project, listed); });
}

}  // namespace

bool follow_changes_on_disk(Workspace& workspace) {
  Project& project = workspace.project;
  // An open question holds on to the levels as they are.
  if (!workspace.questions.empty() || project.document().previewing()) return false;
  bool changed = false;
  if (auto& campaign = project.campaign(); campaign && restamp(campaign->link, campaign->path)) {
    follow_campaign(workspace, *campaign);
    changed = true;
  }
  for (std::size_t i = 0; i < project.levels().size() && workspace.questions.empty(); ++i) {
    ProjectLevel& level = project.level(i);
    if (!restamp(level.link, level.document->path())) continue;
    if (level.unreadable) {
      level = read_project_level(level.document->path());
    } else {
      follow_level(workspace, level);
    }
    changed = true;
  }
  return changed;
}

}  // namespace waydown::editor
