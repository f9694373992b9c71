#include "editor/model/project.hpp"

#include <algorithm>

#include "core/level/campaign.hpp"
#include "editor/model/files/snapshot.hpp"

namespace waydown::editor {
namespace {

bool is_readable(const ProjectLevel& level) { return !level.unreadable; }

ProjectLevel project_level_from(const FileSnapshot& snapshot, const Path& file, const TypeSet& inherited) {
  Result<LevelFile> read =
      snapshot.source.and_then([&](const JsonSource& source) { return read_level(source, inherited); });
  ProjectLevel level{std::make_shared<Document>(read ? std::move(read->level) : blank_level(), file)};
  *level.link = {snapshot.stamp, snapshot.fingerprint, !read};
  if (!read) level.unreadable = read.error();
  return level;
}

}  // namespace

Level blank_level() { return {.width = 32, .height = 20}; }

ProjectLevelReader::ProjectLevelReader(TypeSet inherited, const std::vector<ProjectLevel>& open)
    : inherited_(std::move(inherited)) {
  for (const ProjectLevel& level : open) {
    if (!level.document->path().empty()) by_real_path_.emplace(real_path(level.document->path()), level);
  }
}

ProjectLevel ProjectLevelReader::read(const Path& file) {
  const Path path = lasting_path(file);
  ProjectLevel& known = by_real_path_[real_path(path)];
  if (!known.document) known = project_level_from(snapshot_of(file), path, inherited_);
  return {known.document, known.link, known.unreadable, path == known.document->path() ? Path() : path};
}

bool ProjectLevel::has_edits() const {
  return document->unsaved() && document->committed_revision() != link->untouched_revision;
}

std::string ProjectLevel::title() const {
  if (!document->level().name.empty()) return document->level().name;
  return document->path().empty() ? "Untitled" : to_utf8(document->path().filename());
}

Project::Project() : Project(blank_level()) {}

Project::Project(Level level) { levels_.push_back({std::make_shared<Document>(std::move(level))}); }

Result<Project> Project::open(const Path& file) {
  const FileSnapshot snapshot = snapshot_of(file);
  const Result<JsonSource>& source = snapshot.source;
  if (!source) return fail(source.error());
  const Path path = lasting_path(file);
  Project project;
  std::vector<ProjectLevel> levels;
  if (source->format() == campaign_format) {
    const Result<CampaignFile> read = read_campaign(*source);
    if (!read) return fail(read.error());
    project.campaign_ = {
        path, read->campaign.name, read->campaign.unknown, {snapshot.stamp, snapshot.fingerprint}};
    project.campaign_->types = read->campaign.types;
    ProjectLevelReader reader(read->campaign.types);
    for (const std::string& name : read->campaign.levels) {
      levels.push_back(reader.read(resolve_path(path, name)));
    }
    if (levels.empty()) return project;
  } else {
    levels.push_back(project_level_from(snapshot, path, {}));
  }
  if (std::none_of(levels.begin(), levels.end(), is_readable)) return fail(*levels.front().unreadable);
  project.replace_levels(std::move(levels));
  return project;
}

Result<> Project::show(std::size_t index) {
  const ProjectLevel& level = levels_[index];
  if (level.unreadable) read_again(index);
  if (level.unreadable) return fail(*level.unreadable);
  document().cancel();
  current_ = index;
  return {};
}

void Project::read_again(std::size_t index) {
  const std::shared_ptr<Document> stale = levels_[index].document;
  std::vector<ProjectLevel> others = levels_;
  std::erase_if(others, [&](const ProjectLevel& level) { return level.document == stale; });
  ProjectLevelReader reader(campaign_types(), others);
  for (ProjectLevel& level : levels_) {
    if (level.document == stale) level = reader.read(level.listed_path());
  }
}

const TypeSet& Project::campaign_types() const {
  static const TypeSet none;
  return campaign_ ? campaign_->types : none;
}

const Path& Project::path() const { return map ? map_file : campaign_ ? campaign_->path : document().path(); }

std::string Project::title() const {
  if (!campaign_) return levels_[current_].title();
  if (!campaign_->name.empty()) return campaign_->name;
  return campaign_->path.empty() ? "Untitled campaign" : to_utf8(campaign_->path.filename());
}

bool Project::campaign_unsaved() const {
  const auto must_be_listed = [](const ProjectLevel& level) { return level.unlisted && level.has_edits(); };
  return campaign_ &&
         (campaign_->unsaved || campaign_->link.lost || std::ranges::any_of(levels_, must_be_listed));
}

bool Project::unsaved() const {
  return campaign_unsaved() || std::any_of(levels_.begin(), levels_.end(),
                                           [](const ProjectLevel& l) { return l.document->unsaved(); });
}

void Project::add_level(Level level) {
  insert({std::make_shared<Document>(std::move(level))});
  document().mark_unsaved();
}

Result<> Project::add_level(const Path& file) {
  ProjectLevel level = ProjectLevelReader(campaign_types(), levels_).read(file);
  if (std::ranges::count(levels_, level.document, &ProjectLevel::document) > 0) {
    return fail({.kind = "usage", .cause = "it is in the campaign already", .file = to_utf8(file)});
  }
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
  if (current_ >= levels.size() || levels[current_].document != levels_[current_].document) {
    const auto shown = std::ranges::find(levels, levels_[current_].document, &ProjectLevel::document);
    current_ = shown == levels.end() ? 0 : static_cast<std::size_t>(shown - levels.begin());
  }
  levels_ = std::move(levels);
  settle_on_readable_level();
}

void Project::settle_on_readable_level() {
  if (std::none_of(levels_.begin(), levels_.end(), is_readable)) {
    levels_.push_back({.document = std::make_shared<Document>(blank_level()), .unlisted = true});
  }
  while (levels_[current_].unreadable) current_ = (current_ + 1) % levels_.size();
}

}  // namespace waydown::editor
