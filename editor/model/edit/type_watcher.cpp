#include "editor/model/edit/type_watcher.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/level/level_file.hpp"
#include "editor/model/project.hpp"

namespace waydown::editor {
namespace {

/// The file, while it is still what the editor holds, also has the values that equal an old default.
Result<Level> with_new_types(const ProjectLevel& entry, const TypeSet& inherited) {
  const Document& document = *entry.document;
  const Level& level = document.committed();
  const bool as_on_disk =
      !document.unsaved() && entry.link->stamp && stamp_of(document.path()) == entry.link->stamp;
  if (!as_on_disk || level.map_art) return with_fresh_types(level, document.path(), inherited);
  return load_level(document.path(), inherited).map([](LevelFile file) { return std::move(file.level); });
}

}  // namespace

bool TypeWatcher::follow(Project& project) {
  if (project.map) return false;  // its session follows the types, which the side file names
  bool changed = false;
  for (const ProjectLevel& level : project.levels()) {
    if (!level.unreadable && follow(level, project.campaign_types())) changed = true;
  }
  return changed;
}

bool TypeWatcher::follow(const ProjectLevel& level, const TypeSet& inherited) {
  Document& document = *level.document;
  const TypeSet& held = document.committed().types;
  if (document.previewing() ||
      (held == TypeSet() && inherited.own.empty() && !known_.contains(document.identity())))
    return false;
  const auto [entry, is_new] = known_.try_emplace(document.identity());
  Known& known = entry->second;
  if (is_new || known.sources != held.sources || known.home.file != document.path() ||
      known.home.inherited != inherited) {
    known = {.home = {document.path(), inherited}, .sources = held.sources};
    known.types = read_types(known.sources, known.home);
  }
  if (std::exchange(known.revision, document.committed_revision()) == document.committed_revision())
    return false;
  const std::optional<Error> before = std::exchange(known.mistake, std::nullopt);
  if (!known.types) {
    known.mistake = known.types.error();
  } else if (known.types->own != held.own) {
    Result<Level> fresh = with_new_types(level, inherited);
    if (fresh) {
      document.reinterpret(std::move(*fresh));
      known.revision = document.committed_revision();
      return true;
    }
    known.mistake = fresh.error();
  }
  return known.mistake != before;
}

bool TypeWatcher::look_at_files(Project& project) {
  bool changed = false;
  const auto look = [&](const TypeSet& types) {
    for (const std::string& file : types.files) {
      const std::optional<FileStamp> now = stamp_of(to_path(file));
      if (std::exchange(stamps_[file], now) != now) changed = true;
    }
  };
  look(project.campaign_types());
  for (const ProjectLevel& level : project.levels()) look(level.document->committed().types);
  for (const auto& [identity, known] : known_) {
    if (known.types) look(*known.types);
  }
  if (!changed) return follow(project);
  known_.clear();
  campaign_mistake_.reset();
  if (auto& campaign = project.campaign()) {
    Result<TypeSet> types = read_types(campaign->types.sources, {campaign->path});
    if (types) campaign->types = std::move(*types);
    if (!types) campaign_mistake_ = types.error();
  }
  for (std::size_t i = 0; i < project.levels().size(); ++i) {
    if (project.levels()[i].unreadable) project.read_again(i);
  }
  follow(project);
  return true;
}

const Error* TypeWatcher::mistake(const Document& document) const {
  if (campaign_mistake_) return &*campaign_mistake_;
  const auto known = known_.find(document.identity());
  return known != known_.end() && known->second.mistake ? &*known->second.mistake : nullptr;
}

TypesHome types_home(const Project& project) { return {project.document().path(), project.campaign_types()}; }

Result<> set_campaign_types(Project& project, const std::vector<TypeSource>& sources) {
  ProjectCampaign& campaign = *project.campaign();
  Result<TypeSet> types = read_types(sources, {campaign.path});
  if (!types) return fail(types.error());
  for (const ProjectLevel& level : project.levels()) {
    const Result<Level> fresh = with_fresh_types(level.document->committed(), level.document->path(), *types);
    if (!fresh)
      return fail({.kind = "usage",
                   .cause = fmt::format("{} would not open: {}", level.title(), fresh.error().cause)});
  }
  campaign.types = std::move(*types);
  campaign.unsaved = true;
  project.types = {};
  project.types.look_at_files(project);
  return {};
}

}  // namespace waydown::editor
