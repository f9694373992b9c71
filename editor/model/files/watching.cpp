#include "editor/model/files/watching.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/level/campaign.hpp"
#include "editor/model/files/snapshot.hpp"
#include "editor/model/import/map_session.hpp"

namespace waydown::editor {
namespace {

// The file, if it has changed since the last look.
std::optional<FileSnapshot> look_again(FileLink& link, const Path& file) {
  if (!is_own_file(file) || stamp_of(file) == link.stamp) return std::nullopt;
  FileSnapshot now = snapshot_of(file);
  link.stamp = now.stamp;
  if (now.fingerprint == link.basis && !link.lost) return std::nullopt;
  return now;
}

void note_lost_file(Workspace& workspace, const Error& error) {
  workspace.notify(Tone::warning, fmt::format("{}. The editor keeps its own version.", describe(error)));
}

// Either answer makes the new content the basis. With none, the save asks.
void reload_or_ask(Workspace& workspace, const Path& file, bool edited, std::string_view consequence,
                   const std::function<void()>& reload, const std::function<void()>& take_as_basis) {
  const std::string name = to_utf8(file.filename());
  const auto reload_as_basis = [=] {
    take_as_basis();
    reload();
  };
  if (edited) {
    workspace.ask(
        {"The file has changed",
         fmt::format("Another program changed {}, and it has unsaved edits here. {}", name, consequence),
         {{"Reload", reload_as_basis}, {"Keep mine", take_as_basis, true}, {"Decide later"}}});
  } else {
    reload_as_basis();
    workspace.notify(Tone::info, fmt::format("Reloaded {}, which changed on disk", name));
  }
}

void follow_level(Workspace& workspace, const ProjectLevel& entry, const FileSnapshot& now) {
  Document& document = *entry.document;
  FileLink& link = *entry.link;
  const bool edited = entry.has_edits();
  const Result<LevelFile> read = now.source.and_then(
      [&](const JsonSource& source) { return read_level(source, workspace.project.campaign_types()); });
  document.mark_unsaved();
  link.lost = !read;
  link.untouched_revision = read || edited ? 0 : document.committed_revision();
  if (!read) return note_lost_file(workspace, read.error());
  const auto reload = [&document, level = read->level] {
    document.apply("Reload from disk", level);
    document.mark_saved(document.path());
  };
  const auto take_as_basis = [&link, fingerprint = now.fingerprint] { link.basis = fingerprint; };
  if (read->level == document.committed()) {
    take_as_basis();
    reload();
  } else if (!edited || now.fingerprint != link.basis) {
    reload_or_ask(workspace, document.path(), edited, "After a reload, Undo brings them back.", reload,
                  take_as_basis);
  }
}

// If the file of a level that left the list is gone, and a level opened later has the same bytes, then the
// file was renamed. The edits and their history move to the new name.
bool follow_rename(const ProjectLevel& dropped, std::vector<ProjectLevel>& levels) {
  if (dropped.link->basis.empty() || stamp_of(dropped.document->path())) return false;
  const ProjectLevel* newest = &dropped;
  for (const ProjectLevel& level : levels) {
    const Document& document = *level.document;
    const bool as_read =
        !level.unreadable && !document.unsaved() && !document.can_undo() && !document.can_redo();
    if (as_read && level.link->basis == dropped.link->basis &&
        document.identity() > newest->document->identity()) {
      newest = &level;
    }
  }
  if (newest == &dropped) return false;
  const ProjectLevel renamed = *newest;
  dropped.document->mark_saved(renamed.document->path());
  dropped.document->mark_unsaved();
  for (ProjectLevel& level : levels) {
    if (level.document == renamed.document) level.document = dropped.document;
  }
  return true;
}

// A level that the campaign's file no longer names stays only for the sake of its edits.
void drop_unlisted_levels(Project& project, const std::vector<ProjectLevel>& all) {
  std::vector<ProjectLevel> levels = all;
  for (std::size_t i = levels.size(); i-- > 0;) {
    if (!levels[i].unlisted || (levels[i].has_edits() && !follow_rename(levels[i], levels))) continue;
    levels.erase(levels.begin() + static_cast<std::ptrdiff_t>(i));
  }
  project.replace_levels(std::move(levels));
}

// Open levels keep their edits and history.
void relist_levels(Workspace& workspace, const Campaign& listed) {
  Project& project = workspace.project;
  ProjectCampaign& campaign = *project.campaign();
  ProjectLevelReader reader(listed.types, project.levels());
  std::vector<ProjectLevel> levels;
  std::set<const Document*> present;
  for (const std::string& name : listed.levels) {
    levels.push_back(reader.read(resolve_path(campaign.path, name)));
    present.insert(levels.back().document.get());
  }
  for (const ProjectLevel& level : project.levels()) {
    if (!present.insert(level.document.get()).second) continue;
    levels.push_back(level);
    levels.back().unlisted = true;
  }
  campaign.name = listed.name;
  campaign.unknown = listed.unknown;
  campaign.types = listed.types;
  campaign.unsaved = false;
  drop_unlisted_levels(project, levels);
  for (const ProjectLevel& level : project.levels()) {
    if (!level.unlisted || !level.has_edits()) continue;
    workspace.notify(Tone::warning, fmt::format("The campaign's file no longer lists {}, which has unsaved "
                                                "edits. Saving lists it again, unless you remove it.",
                                                level.title()));
  }
}

void follow_campaign(Workspace& workspace, ProjectCampaign& campaign, const FileSnapshot& now) {
  const Result<CampaignFile> read = now.source.and_then(read_campaign);
  campaign.link.lost = !read;
  if (!read) return note_lost_file(workspace, read.error());
  if (now.fingerprint == campaign.link.basis) return;
  reload_or_ask(
      workspace, campaign.path, campaign.unsaved, "A reload takes its list of levels.",
      [&workspace, listed = read->campaign] { relist_levels(workspace, listed); },
      [&campaign, fingerprint = now.fingerprint] { campaign.link.basis = fingerprint; });
}

}  // namespace

bool follow_changes_on_disk(Workspace& workspace) {
  Project& project = workspace.project;
  if (project.map) return project.map->follow_disk();
  // An open question holds on to the levels as they are.
  if (!workspace.questions.empty() || project.document().previewing()) return false;
  bool changed = project.types.look_at_files(project);
  auto& campaign = project.campaign();
  if (const auto now = campaign ? look_again(campaign->link, campaign->path) : std::nullopt) {
    follow_campaign(workspace, *campaign, *now);
    changed = true;
  }
  for (std::size_t i = 0; i < project.levels().size() && workspace.questions.empty(); ++i) {
    const ProjectLevel& level = project.levels()[i];
    const auto now = look_again(*level.link, level.document->path());
    if (!now) continue;
    level.unreadable ? project.read_again(i) : follow_level(workspace, level, *now);
    changed = true;
  }
  if (changed && workspace.questions.empty()) drop_unlisted_levels(project, project.levels());
  return changed;
}

}  // namespace waydown::editor
