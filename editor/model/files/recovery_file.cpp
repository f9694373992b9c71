#include "editor/model/files/recovery_file.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/level/json_source.hpp"
#include "core/level/json_writer.hpp"
#include "core/level/read_back.hpp"

namespace waydown::editor {
namespace {

/// Several levels of the largest size, each as one text.
constexpr std::size_t max_recovery_bytes = std::size_t{2047} << 20;

// No file has this stamp, so the next look compares the file with the basis.
FileLink link_to_look_at(const std::string& basis) { return {FileStamp{}, basis}; }

// The first release noted no basis, so its copies match no file, and the user is asked.
std::string basis_in(JsonValue entry) {
  const auto basis = entry.find("basis");
  return basis ? basis->string() : "unknown";
}

ProjectLevel restore_level(const ProjectCopy::Entry& entry, ProjectLevelReader& reader) {
  ProjectLevel level =
      entry.path.empty() ? ProjectLevel{std::make_shared<Document>(blank_level())} : reader.read(entry.path);
  if (!entry.unsaved) return level;
  level.document->apply("Recover unsaved work", *entry.unsaved);
  if (std::exchange(level.unreadable, std::nullopt)) level.document->mark_unsaved();
  if (level.document->unsaved() && level.link->basis != entry.basis)
    *level.link = link_to_look_at(entry.basis);
  return level;
}

// A fault that lies in another file may be mended before the copy is needed.
template <class Value>
Result<std::string> embedded_text(const Value& value, const Path& file,
                                  std::string (*unchecked)(const Value&)) {
  Result<std::string> text = readable_text(value, file);
  return text || text.error().kind == "limit" ? text : unchecked(value);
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
    copy.campaign = {.name = campaign->name, .unknown = campaign->unknown, .types = campaign->types};
    copy.campaign_path = campaign->path;
    copy.campaign_basis = campaign->link.basis;
    copy.campaign_unsaved =
        campaign->unsaved || std::ranges::any_of(project.levels(), &ProjectLevel::unlisted);
  }
  for (const ProjectLevel& level : project.levels()) {
    const Document& document = *level.document;
    copy.levels.push_back({.path = level.listed_path(), .basis = level.link->basis});
    if (document.unsaved() || document.path().empty()) copy.levels.back().unsaved = document.committed();
  }
  return copy;
}

Project restore(const ProjectCopy& copy) {
  Project project;
  if (copy.campaign) {
    project.campaign() = {copy.campaign_path,     copy.campaign->name,
                          copy.campaign->unknown, link_to_look_at(copy.campaign_basis),
                          copy.campaign_unsaved,  copy.campaign->types};
  }
  std::vector<ProjectLevel> levels;
  ProjectLevelReader reader(project.campaign_types());
  for (const ProjectCopy::Entry& entry : copy.levels) levels.push_back(restore_level(entry, reader));
  project.replace_levels(std::move(levels));
  // If that level cannot be read any more, the first that can is shown.
  if (copy.current < project.levels().size()) std::ignore = project.show(copy.current);
  return project;
}

// Levels and the campaign are held as the text of their own formats, so they migrate as files do.
Result<std::string> recovery_text(const ProjectCopy& copy) {
  std::string text;
  JsonWriter root(text, JsonWriter::Layout::file);
  root.text("format", "waydown-recovery");
  root.number("version", 1);
  root.text("title", copy.title);
  if (copy.campaign) {
    JsonWriter campaign(root.key("campaign"));
    campaign.text("path", to_utf8(copy.campaign_path));
    campaign.flag("unsaved", copy.campaign_unsaved);
    campaign.text("basis", copy.campaign_basis);
    Result<std::string> content = embedded_text(*copy.campaign, copy.campaign_path, campaign_text);
    if (!content) return content;
    campaign.text("text", *content);
    campaign.close();
  }
  root.number("current", static_cast<long long>(copy.current));
  root.begin_list("levels");
  for (const ProjectCopy::Entry& entry : copy.levels) {
    JsonWriter level(root.item());
    level.text("path", to_utf8(entry.path));
    if (entry.unsaved) {
      Result<std::string> content = embedded_text(*entry.unsaved, entry.path, level_text);
      if (!content) return content;
      level.text("basis", entry.basis);
      level.text("unsaved", *content);
    }
    level.close();
  }
  root.end_list();
  root.close();
  if (text.size() > max_recovery_bytes)
    return fail({.kind = "limit", .cause = "the unsaved levels are larger than the limit of 2 GiB"});
  return text;
}

Result<ProjectCopy> load_recovery(const Path& file) {
  ProjectCopy copy;
  const auto read = [&](JsonValue root) {
    root.check_format("waydown-recovery", 1);
    copy.title = root.at("title").string();
    copy.current = static_cast<std::size_t>(root.at("current").integer(0));
    if (const auto campaign = root.find("campaign")) {
      const std::string path = campaign->at("path").string();
      copy.campaign = embedded_file(parse_campaign(campaign->at("text").string(), path), *campaign).campaign;
      copy.campaign_path = to_path(path);
      copy.campaign_basis = basis_in(*campaign);
      copy.campaign_unsaved = campaign->at("unsaved").boolean();
    }
    for (const JsonValue level : root.at("levels").items()) {
      const std::string path = level.at("path").string();
      copy.levels.push_back({.path = to_path(path), .basis = basis_in(level)});
      if (const auto text = level.find("unsaved")) {
        const TypeSet inherited = copy.campaign ? copy.campaign->types : TypeSet();
        copy.levels.back().unsaved = embedded_file(parse_level(text->string(), path, inherited), *text).level;
      }
    }
  };
  return JsonSource::load(file, max_recovery_bytes)
      .and_then([&](const JsonSource& source) { return source.read(read); })
      .map([&] { return std::move(copy); });
}

}  // namespace waydown::editor
