#include "editor/model/files/saving.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/level/campaign.hpp"
#include "core/level/json_source.hpp"
#include "editor/model/files/watching.hpp"

namespace waydown::editor {
namespace {

constexpr const char* level_ending = ".level.json";
constexpr const char* campaign_ending = ".campaign.json";

void go_on(const Continuation& then) {
  if (then) then();
}

// "The hidden key" as "the-hidden-key". Letters beyond ASCII stay.
std::string file_stem_for(std::string_view title) {
  std::string stem;
  while (!title.empty() && stem.size() < 60) {
    const char32_t c = take_character(title);
    const bool keep = c >= 0xC0 || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
    if (keep || (!stem.empty() && stem.back() != '-')) append_character(stem, keep ? c : '-');
  }
  if (stem.ends_with('-')) stem.pop_back();
  return stem.empty() ? "untitled" : lower_case(stem);
}

Path suggested_file(const Path& current, const std::string& title, const char* ending) {
  if (current.empty()) return to_path(file_stem_for(title) + ending);
  return is_builtin(current) ? current.filename() : current;
}

Path unused_level_file(const Path& folder, const ProjectLevel& level) {
  const Path wanted = suggested_file(level.document->path(), level.title(), level_ending);
  Path file = folder / wanted;
  std::error_code ignored;
  for (int n = 2; std::filesystem::exists(std::filesystem::symlink_status(file, ignored)); ++n) {
    file = folder / to_path(fmt::format("{}-{}{}", to_utf8(wanted.stem().stem()), n, level_ending));
  }
  return file;
}

// A level's own pictures are named relative to its file, so they must follow it to another folder.
Level with_sprites_for(const Document& document, const Path& file) {
  Level level = document.committed();
  if (!is_own_file(document.path()) || document.path().parent_path() == file.parent_path()) return level;
  for (std::size_t i = 0; i < level.objects.size(); ++i) {
    const std::string& sprite = level.objects[i].sprite;
    if (sprite.empty() || to_path(sprite).is_absolute()) continue;
    const Path picture = resolve_path(document.path(), sprite);
    if (stamp_of(picture)) level.objects.edit(i).sprite = relative_path(file, picture);
  }
  return level;
}

// A file of a newer release holds what this one cannot read, so it is never replaced.
Result<> save_unless_newer(const Path& file, const std::string& text) {
  if (const auto old = stamp_of(file) ? JsonSource::load(file) : fail({}); old) {
    const int newest = old->format() == campaign_format ? campaign_version : level_version;
    Result<> known = old->read([&](JsonValue root) { root.check_format(old->format(), newest); });
    if (!known && known.error().kind == "version") return known;
  }
  return save_file(file, text);
}

// Two parts of a project with one file would overwrite each other.
Result<> check_not_open(const Project& project, const Path& file) {
  if (!project.campaign()) return {};
  std::error_code ignored;
  bool open = std::filesystem::equivalent(project.path(), file, ignored);
  for (const ProjectLevel& level : project.levels()) {
    open = open || std::filesystem::equivalent(level.document->path(), file, ignored);
  }
  if (open)
    return fail(
        {.kind = "usage", .cause = "another part of this campaign is kept there", .file = to_utf8(file)});
  return {};
}

bool succeeded(Workspace& workspace, const Result<>& saved) {
  if (!saved) workspace.notify(Tone::error, "Not saved. " + describe(saved.error()));
  return saved.has_value();
}

bool write_level(Workspace& workspace, std::size_t index, const Path& file) {
  Project& project = workspace.project;
  ProjectLevel& entry = project.level(index);
  if (file != entry.document->path() && !succeeded(workspace, check_not_open(project, file))) return false;
  Level level = with_sprites_for(*entry.document, file);
  if (!succeeded(workspace, save_unless_newer(file, level_text(level)))) return false;
  const bool renames = file != entry.document->path();
  if (renames && project.campaign() && is_own_file(project.path())) project.campaign()->unsaved = true;
  if (!project.campaign() || !is_own_file(project.path())) workspace.settings.add_recent_file(file);
  entry.document->apply("Repoint sprites", std::move(level));
  entry.document->mark_saved(file);
  entry.link = {stamp_of(file)};
  return true;
}

bool write_campaign(Workspace& workspace, const Path& file) {
  Project& project = workspace.project;
  if (file != project.path() && !succeeded(workspace, check_not_open(project, file))) return false;
  Campaign content{.name = project.campaign()->name, .unknown = project.campaign()->unknown};
  for (std::size_t i = 0; i < project.levels().size(); ++i) {
    const ProjectLevel& level = project.levels()[i];
    const bool needs_file = !is_own_file(level.document->path());
    if (needs_file && !write_level(workspace, i, unused_level_file(file.parent_path(), level))) return false;
    content.levels.push_back(relative_path(file, level.document->path()));
  }
  if (!succeeded(workspace, save_unless_newer(file, campaign_text(content)))) return false;
  project.campaign() = {file, content.name, content.unknown, {stamp_of(file)}};
  workspace.settings.add_recent_file(file);
  return true;
}

// Runs `write`, after asking if it would destroy something in the file that the editor does not hold.
void with_consent(Workspace& workspace, const Path& file, const FileLink& link, const Continuation& write,
                  const Continuation& write_elsewhere) {
  const std::string name = to_utf8(file.filename());
  if (link.damage && link.damage->kind != "version") {
    workspace.ask({"Replace the changed file?",
                   fmt::format("{} was changed by another program and cannot be read: {}.", name,
                               describe(*link.damage)),
                   {{"Save a copy", write_elsewhere}, {"Replace", write, true}, {"Cancel"}}});
  } else if (link.has_comments) {
    workspace.ask({"Drop the comments?",
                   fmt::format("{} has comments, and saving writes it without them.", name),
                   {{"Save a copy", write_elsewhere}, {"Drop comments", write, true}, {"Cancel"}}});
  } else {
    write();
  }
}

// One edited level of a built-in campaign is saved as a copy; several stay together in a copy of the
// campaign.
bool wants_own_campaign(const Project& project) {
  const auto edited_built_in = [](const ProjectLevel& level) {
    return level.document->unsaved() && is_builtin(level.document->path());
  };
  return is_builtin(project.path()) &&
         std::count_if(project.levels().begin(), project.levels().end(), edited_built_in) > 1;
}

// Saves the first thing that needs it, and comes back for the next.
void save_rest(Workspace& workspace, const Continuation& then) {
  Project& project = workspace.project;
  const Continuation next = [&workspace, then] { save_rest(workspace, then); };
  if (const auto& campaign = project.campaign();
      campaign && (campaign->unsaved || wants_own_campaign(project))) {
    const Continuation elsewhere = [&workspace, next] { save_campaign_as(workspace, next); };
    const Continuation write = [&workspace, next, file = campaign->path] {
      if (write_campaign(workspace, file)) next();
    };
    is_own_file(campaign->path) ? with_consent(workspace, campaign->path, campaign->link, write, elsewhere)
                                : elsewhere();
    return;
  }
  for (std::size_t i = 0; i < project.levels().size(); ++i) {
    const ProjectLevel& level = project.levels()[i];
    if (!level.document->unsaved()) continue;
    const Path& file = level.document->path();
    const Continuation elsewhere = [&workspace, i, next] { save_level_as(workspace, i, next); };
    const Continuation write = [&workspace, i, next, file] {
      if (write_level(workspace, i, file)) next();
    };
    is_own_file(file) ? with_consent(workspace, file, level.link, write, elsewhere) : elsewhere();
    return;
  }
  go_on(then);
}

}  // namespace

void save_project(Workspace& workspace, const Continuation& then) {
  // A change on disk that the user has not yet been asked about comes first.
  follow_changes_on_disk(workspace);
  if (!workspace.questions.empty()) return;
  Project& project = workspace.project;
  const Continuation done = [&workspace, then] {
    workspace.notify(Tone::success, "Saved");
    go_on(then);
  };
  if (project.unsaved() || is_own_file(project.document().path())) {
    save_rest(workspace, done);
  } else if (project.campaign() && is_own_file(project.path())) {
    if (write_campaign(workspace, project.path())) done();
  } else {
    save_level_as(workspace, project.current(), done);
  }
}

void save_level_as(Workspace& workspace, std::size_t index, const Continuation& then) {
  const ProjectLevel& level = workspace.project.levels()[index];
  const Path& current = level.document->path();
  workspace.choose_file(
      {.purpose = FileRequest::Purpose::save,
       .title =
           fmt::format(fmt::runtime(is_builtin(current) ? "Save a copy of {}" : "Save {}"), level.title()),
       .endings = {level_ending},
       .suggestion = suggested_file(current, level.title(), level_ending),
       .chosen = [&workspace, index, then](const Path& file) {
         if (write_level(workspace, index, file)) go_on(then);
       }});
}

void save_campaign_as(Workspace& workspace, const Continuation& then) {
  const Project& project = workspace.project;
  workspace.choose_file({.purpose = FileRequest::Purpose::save,
                         .title = "Save the campaign, with its new and built-in levels beside it",
                         .endings = {campaign_ending},
                         .suggestion = suggested_file(project.path(), project.title(), campaign_ending),
                         .chosen = [&workspace, then](const Path& file) {
                           if (write_campaign(workspace, file)) save_rest(workspace, then);
                         }});
}

void confirm_closing(Workspace& workspace, const Continuation& then) {
  if (!workspace.project.unsaved()) {
    then();
    return;
  }
  workspace.ask({"Save your changes?",
                 fmt::format("{} has changes that are not saved.", workspace.project.title()),
                 {{"Save", [&workspace, then] { save_project(workspace, then); }},
                  {"Don't save", then, true},
                  {"Cancel"}}});
}

}  // namespace waydown::editor
