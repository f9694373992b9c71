#include "editor/model/files/recovery_file.hpp"

#include <fmt/format.h>

#include <tuple>

#include "core/base/text.hpp"
#include "core/level/json_source.hpp"

namespace waydown::editor {
namespace {

ProjectLevel restore_level(const ProjectCopy::Entry& entry) {
  ProjectLevel level = entry.path.empty() ? ProjectLevel{std::make_unique<Document>(blank_level())}
                                          : read_project_level(entry.path);
  if (!entry.unsaved) return level;
  level.document->apply("Recover unsaved work", *entry.unsaved);
  if (level.unreadable) {
    if (level.link.stamp) level.link.damage = level.unreadable;
    level.document->mark_unsaved();
    level.unreadable.reset();
  }
  return level;
}

template <class T>
T embedded_file(Result<T> parsed, JsonValue place) {
  if (!parsed) place.refuse(describe(parsed.error()), parsed.error().kind);
  return std::move(*parsed);
}

}  // namespace

ProjectCopy copy_of(const Project& project) {
  ProjectCopy copy{.title = project.title(), .current = project.current()};
  if (const auto& campaign = project.campaign()) {
    copy.campaign = {.name = campaign->name, .unknown = campaign->unknown};
    copy.campaign_path = campaign->path;
    copy.campaign_unsaved = campaign->unsaved;
  }
  for (const ProjectLevel& level : project.levels()) {
    const Document& document = *level.document;
    copy.levels.push_back({document.path()});
    if (document.unsaved() || document.path().empty()) copy.levels.back().unsaved = document.committed();
  }
  return copy;
}

Project restore(const ProjectCopy& copy) {
  Project project;
  if (copy.campaign) {
    const auto on_disk = load_campaign(copy.campaign_path);
    project.campaign() = {copy.campaign_path,
                          copy.campaign->name,
                          copy.campaign->unknown,
                          {stamp_of(copy.campaign_path), on_disk && on_disk->had_comments},
                          copy.campaign_unsaved};
  }
  std::vector<ProjectLevel> levels;
  for (const ProjectCopy::Entry& entry : copy.levels) levels.push_back(restore_level(entry));
  project.replace_levels(std::move(levels));
  // If that level cannot be read any more, the first that can is shown.
  if (copy.current < project.levels().size()) std::ignore = project.show(copy.current);
  return project;
}

// Levels and the campaign are held as the text of their own formats, so they migrate as files do.
std::string recovery_text(const ProjectCopy& copy) {
  std::vector<std::string> levels;
  for (const ProjectCopy::Entry& entry : copy.levels) {
    levels.push_back(fmt::format("\n    {{\"path\": {}, \"unsaved\": {}}}", json_string(to_utf8(entry.path)),
                                 entry.unsaved ? json_string(level_text(*entry.unsaved)) : "null"));
  }
  const std::string campaign =
      !copy.campaign ? "null"
                     : fmt::format(R"({{"path": {}, "unsaved": {}, "text": {}}})",
                                   json_string(to_utf8(copy.campaign_path)), copy.campaign_unsaved,
                                   json_string(campaign_text(*copy.campaign)));
  return fmt::format(
      "{{\n  \"format\": \"waydown-recovery\",\n  \"version\": 1,\n  \"title\": {},\n  \"campaign\": {},\n"
      "  \"current\": {},\n  \"levels\": [{}\n  ]\n}}\n",
      json_string(copy.title), campaign, copy.current, fmt::join(levels, ","));
}

Result<ProjectCopy> load_recovery(const Path& file) {
  ProjectCopy copy;
  const auto read = [&](JsonValue root) {
    root.check_format("waydown-recovery", 1);
    copy.title = root.at("title").string();
    copy.current = static_cast<std::size_t>(root.at("current").integer(0));
    if (const auto campaign = root.find("campaign")) {
      copy.campaign = embedded_file(parse_campaign(campaign->at("text").string()), *campaign).campaign;
      copy.campaign_path = to_path(campaign->at("path").string());
      copy.campaign_unsaved = campaign->at("unsaved").boolean();
    }
    for (const JsonValue level : root.at("levels").items()) {
      copy.levels.push_back({to_path(level.at("path").string())});
      if (const auto text = level.find("unsaved")) {
        copy.levels.back().unsaved = embedded_file(parse_level(text->string()), *text).level;
      }
    }
  };
  return JsonSource::load(file)
      .and_then([&](const JsonSource& source) { return source.read(read); })
      .map([&] { return std::move(copy); });
}

}  // namespace waydown::editor
