#include "editor/model/files/recovery_file.hpp"

#include <tuple>

#include "core/level/json_source.hpp"
#include "core/level/json_writer.hpp"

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
  std::string text;
  JsonWriter root(text, JsonWriter::Layout::file);
  root.text("format", "waydown-recovery");
  root.number("version", 1);
  root.text("title", copy.title);
  if (copy.campaign) {
    JsonWriter campaign(root.key("campaign"));
    campaign.text("path", to_utf8(copy.campaign_path));
    campaign.flag("unsaved", copy.campaign_unsaved);
    campaign.text("text", campaign_text(*copy.campaign));
    campaign.close();
  }
  root.number("current", static_cast<long long>(copy.current));
  root.list("levels", copy.levels, [](std::string& out, const ProjectCopy::Entry& entry) {
    JsonWriter level(out);
    level.text("path", to_utf8(entry.path));
    if (entry.unsaved) level.text("unsaved", level_text(*entry.unsaved));
    level.close();
  });
  root.close();
  return text;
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
