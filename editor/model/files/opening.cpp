#include "editor/model/files/opening.hpp"

#include <fstream>
#include <tuple>

#include "core/base/text.hpp"
#include "core/import/open_map.hpp"
#include "core/level/json_source.hpp"
#include "core/teaching/course.hpp"
#include "core/teaching/playtest/run.hpp"
#include "editor/model/files/saving.hpp"

namespace waydown::editor {
namespace {

constexpr std::string_view last_project_key = "project.file";
constexpr std::string_view last_level_key = "project.level";

// A trace may be gigabytes, so only its start is looked at: a record that has a "t" ends on the first line.
bool starts_like_a_trace(const Path& file) {
  std::string start(4096, '\0');
  start.resize(
      static_cast<std::size_t>(std::ifstream(file, std::ios::binary).read(start.data(), 4096).gcount()));
  const auto first = JsonSource::parse(start.substr(0, start.find('\n')));
  bool is_record = false;
  return first && first->read([&](JsonValue root) { is_record = root.find("t").has_value(); }) && is_record;
}

// None for a level or a campaign, and for a file that is left to their reader to complain about.
std::optional<FileKind> kind_for_a_screen(const Path& file) {
  const std::string ending = lower_case(to_utf8(file.extension()));
  if (import::has_map_ending(file)) return FileKind::map;
  if (ending == ".jsonl" || starts_like_a_trace(file)) return FileKind::trace;
  if (teaching::looks_like_runs(file) && !teaching::holds_levels(file)) return FileKind::runs;
  const Result<JsonSource> source = JsonSource::load(file);
  if (!source) return std::nullopt;
  if (source->format() == "waydown-replay") return FileKind::replay;
  if (source->format().empty() && import::is_map_file(file)) return FileKind::map;
  return std::nullopt;
}

}  // namespace

void take_up(Workspace& workspace, Project project) {
  workspace.project = std::move(project);
  workspace.mode = Mode::edit;
  remember_file(workspace, workspace.project.path());
  for (const ProjectLevel& level : workspace.project.levels()) {
    if (level.unreadable) workspace.report(*level.unreadable);
  }
}

Path learning_campaign() { return builtin_path("levels/learning.campaign.json"); }

Result<> try_open_file(Workspace& workspace, const Path& file) {
  const auto kind = kind_for_a_screen(file);
  if (kind && workspace.openers.contains(*kind)) {
    if (!is_builtin(file) && !stamp_of(file)) return read_file(file).map([](const std::string&) {});
    if (is_own_file(file)) workspace.settings.add_recent_file(lasting_path(file));
    workspace.openers[*kind](file);
    return {};
  }
  Result<Project> project = Project::open(file);
  if (!project) return fail(project.error());
  if (!workspace.project.unsaved()) {
    take_up(workspace, std::move(*project));
    return {};
  }
  // Read again afterwards: the answer may be to save into this very file.
  confirm_closing(workspace, [&workspace, file] {
    Result<Project> fresh = Project::open(file);
    fresh ? take_up(workspace, std::move(*fresh)) : workspace.report(fresh.error());
  });
  return {};
}

void open_file(Workspace& workspace, const Path& file) {
  if (const Result<> opened = try_open_file(workspace, file); !opened) workspace.report(opened.error());
}

void choose_and_open(Workspace& workspace) {
  workspace.choose_file({.title = "Open a level, campaign, replay, trace or map",
                         .endings = {".json", ".jsonl", ".tmx", ".tmj", ".world", ".ldtk"},
                         .chosen = [&workspace](const Path& file) { open_file(workspace, file); }});
}

void new_level(Workspace& workspace) {
  confirm_closing(workspace, [&workspace] { take_up(workspace, Project()); });
}

void new_campaign(Workspace& workspace) {
  confirm_closing(workspace, [&workspace] {
    take_up(workspace, Project());
    workspace.project.campaign().emplace();
  });
}

void remember_file(Workspace& workspace, const Path& file) {
  if (is_own_file(file)) workspace.settings.add_recent_file(file);
  const Path& project = workspace.project.path();
  if (!project.empty()) workspace.settings.text(last_project_key) = to_utf8(project);
}

void remember_current_level(Workspace& workspace) {
  const Project& project = workspace.project;
  if (project.path().empty() || workspace.settings.text(last_project_key) != to_utf8(project.path())) return;
  workspace.settings.number(last_level_key, 0) = static_cast<float>(project.current());
}

void reopen_last_project(Workspace& workspace) {
  const Path last = to_path(workspace.settings.text(last_project_key));
  if (!last.empty() && stamp_of(last) && import::is_map_file(last)) return open_file(workspace, last);
  Result<Project> project = Project::open(last.empty() ? learning_campaign() : last);
  if (!project) {
    workspace.notify(Tone::warning, "The last project could not be reopened. " + describe(project.error()));
    return open_file(workspace, learning_campaign());
  }
  const float level = workspace.settings.number(last_level_key, 0);
  if (level >= 0 && level < static_cast<float>(project->levels().size())) {
    std::ignore = project->show(static_cast<std::size_t>(level));  // If it cannot be read, another is shown.
  }
  take_up(workspace, std::move(*project));
}

}  // namespace waydown::editor
