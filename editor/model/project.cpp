#include "editor/model/project.hpp"

#include <algorithm>

#include "core/level/campaign.hpp"
#include "core/level/json_source.hpp"

namespace waydown::editor {
namespace {

bool is_readable(const ProjectLevel& level) { return !level.unreadable; }

ProjectLevel project_level_from(Result<LevelFile> read, const Path& file,
                                const std::optional<FileStamp>& stamp) {
  if (!read) return {std::make_unique<Document>(blank_level(), file), {stamp}, read.error()};
  return {std::make_unique<Document>(std::move(read->level), file), {stamp, read->had_comments}};
}

}  // namespace

Level blank_level() { return {.width = 32, .height = 20}; }

ProjectLevel read_project_level(const Path& file) {
  // Stamped first, so that a write during the reading is seen as a change.
  const auto stamp = stamp_of(file);
  return project_level_from(load_level(file), lasting_path(file), stamp);
}

std::string ProjectLevel::title() const {
  if (!document->level().name.empty()) return document->level().name;
  return document->path().empty() ? "Untitled" : to_utf8(document->path().filename());
}

Project::Project() : Project(blank_level()) {}

Project::Project(Level level) { levels_.push_back({std::make_unique<Document>(std::move(level))}); }

Result<Project> Project::open(const Path& file) {
  const auto stamp = stamp_of(file);
  const Result<JsonSource> source = JsonSource::load(file);
  if (!source) return fail(source.error());
  const Path path = lasting_path(file);
  Project project;
  std::vector<ProjectLevel> levels;
  if (source->format() == campaign_format) {
    const Result<CampaignFile> read = read_campaign(*source);
    if (!read) return fail(read.error());
    project.campaign_ = {path, read->campaign.name, read->campaign.unknown, {stamp, read->had_comments}};
    for (const std::string& name : read->campaign.levels) {
      levels.push_back(read_project_level(resolve_path(path, name)));
    }
    if (levels.empty()) return project;
  } else {
    levels.push_back(project_level_from(read_level(*source), path, stamp));
  }
  if (std::none_of(levels.begin(), levels.end(), is_readable)) return fail(*levels.front().unreadable);
  project.replace_levels(std::move(levels));
  return project;
}

Result<> Project::show(std::size_t index) {
  ProjectLevel& level = levels_[index];
  if (level.unreadable) level = read_project_level(level.document->path());
  if (level.unreadable) return fail(*level.unreadable);
  document().cancel();
  current_ = index;
  return {};
}

const Path& Project::path() const { return campaign_ ? campaign_->path : document().path(); }

std::string Project::title() const {
  if (!campaign_) return levels_[current_].title();
  if (!campaign_->name.empty()) return campaign_->name;
  return campaign_->path.empty() ? "Untitled campaign" : to_utf8(campaign_->path.filename());
}

bool Project::unsaved() const {
  return (campaign_ && campaign_->unsaved) ||
         std::any_of(levels_.begin(), levels_.end(),
                     [](const ProjectLevel& l) { return l.document->unsaved(); });
}

void Project::add_level(Level level) {
  insert({std::make_unique<Document>(std::move(level))});
  document().mark_unsaved();
}

Result<> Project::add_level(const Path& file) {
  for (const ProjectLevel& level : levels_) {
    if (level.document->path() != lasting_path(file)) continue;
    return fail({.kind = "usage", .cause = "it is in the campaign already", .file = to_utf8(file)});
  }
  ProjectLevel level = read_project_level(file);
  if (level.unreadable) return fail(*level.unreadable);
  insert(std::move(level));
  return {};
}

void Project::insert(ProjectLevel level) {
  if (!campaign_) campaign_.emplace();
  campaign_->unsaved = true;
  document().cancel();
  levels_.insert(levels_.begin() + static_cast<std::ptrdiff_t>(++current_), std::move(level));
}

void Project::move_level(std::size_t from, std::size_t to) {
  if (from == to || to >= levels_.size()) return;
  for (; from != to; from < to ? ++from : --from) {
    const std::size_t next = from < to ? from + 1 : from - 1;
    std::swap(levels_[from], levels_[next]);
    current_ = current_ == from ? next : current_ == next ? from : current_;
  }
  campaign_->unsaved = true;
}

bool Project::can_remove_level(std::size_t index) const {
  return levels_[index].unreadable || std::count_if(levels_.begin(), levels_.end(), is_readable) > 1;
}

void Project::remove_level(std::size_t index) {
  if (!can_remove_level(index)) return;
  levels_.erase(levels_.begin() + static_cast<std::ptrdiff_t>(index));
  if (current_ > index || current_ == levels_.size()) --current_;
  settle_on_readable_level();
  campaign_->unsaved = true;
}

void Project::replace_levels(std::vector<ProjectLevel> levels) {
  levels_ = std::move(levels);
  current_ = 0;
  settle_on_readable_level();
}

void Project::settle_on_readable_level() {
  if (std::none_of(levels_.begin(), levels_.end(), is_readable)) {
    levels_.push_back({std::make_unique<Document>(blank_level())});
  }
  while (levels_[current_].unreadable) current_ = (current_ + 1) % levels_.size();
}

}  // namespace waydown::editor
