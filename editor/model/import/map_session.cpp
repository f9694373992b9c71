#include "editor/model/import/map_session.hpp"

#include <fmt/format.h>

#include "core/import/side/level_edits.hpp"

namespace waydown::editor {

Project MapSession::project_of(MapReading reading) {
  const auto session = std::make_shared<MapSession>();
  session->map_ = *reading.map;
  session->latest_ = std::move(reading);
  Project project;
  session->show(project);
  project.map = session;
  project.map_file = lasting_path(session->map_->file);
  return project;
}

void MapSession::show(Project& project) {
  std::vector<ProjectLevel> levels = project.levels();
  levels.resize(map_->dungeons.size());
  written_.clear();
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const import::Dungeon& dungeon = map_->dungeons[i];
    if (levels[i].document == nullptr) levels[i].document = std::make_shared<Document>(dungeon.level);
    levels[i].document->restart(dungeon.level, dungeon.has_goal);
    written_.push_back(dungeon.level);
  }
  project.replace_levels(std::move(levels));
}

void MapSession::read_again() { reader_ = std::make_unique<MapReader>(map_->file, map_->inputs, wake); }

bool MapSession::follow_disk() {
  if (reader_ != nullptr || !latest_.is_stale()) return false;
  read_again();
  return true;
}

void MapSession::update(Workspace& workspace) {
  Project& project = workspace.project;
  if (project.document().previewing()) return;
  write_edits(workspace);
  if (reader_ == nullptr || !reader_->finished()) return;
  latest_ = reader_->take();
  reader_.reset();
  error_ = latest_.map ? std::nullopt : std::optional(latest_.map.error());
  if (latest_.map) map_ = *latest_.map;
  show(project);
}

void MapSession::write_edits(Workspace& workspace) {
  Document& document = workspace.project.document();
  if (!document.unsaved()) return;
  const import::Dungeon& shown = dungeon(workspace.project);
  Level& written = written_[workspace.project.current()];
  const Result<import::SideEdits> edits =
      import::side_edits_for(map_->side, shown, written, document.committed());
  if (edits) {
    written = document.committed();
    if (!edits->empty()) change(workspace, *edits);
  } else {
    workspace.notify(Tone::warning, "Not changed: " + edits.error().cause);
  }
  document.restart(written, shown.has_goal);
}

void MapSession::change(Workspace& workspace, const import::SideEdits& edits) {
  const Path file = map_->side.path;
  const std::string before = read_file(file).value_or("");
  if (const Result<> saved = import::edit_side_file(file, edits); saved) {
    changes_.push_back({file, before, read_file(file).value_or("")});
    if (map_->side.json != nullptr && map_->side.json->had_comments()) {
      workspace.notify(
          Tone::info,
          fmt::format("The side file's comments are kept in {}.bak. A \"note\" stays in the file.",
                      to_utf8(file.filename())));
    }
  } else {
    workspace.report(saved.error());
  }
  read_again();
}

void MapSession::undo(Workspace& workspace) {
  if (changes_.empty()) return;
  const Change last = std::move(changes_.back());
  changes_.pop_back();
  if (read_file(last.file).value_or("") != last.after) {
    changes_.clear();
    return workspace.notify(Tone::warning,
                            "Another program has changed the side file since, so nothing was undone");
  }
  if (std::error_code code; last.before.empty() && std::filesystem::remove(last.file, code))
    return read_again();
  save_file(last.file, last.before).map_error([&](const Error& error) { workspace.report(error); });
  read_again();
}

}  // namespace waydown::editor
