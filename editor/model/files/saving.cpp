#include "editor/model/files/saving.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "core/base/text.hpp"
#include "core/level/campaign.hpp"
#include "core/level/read_back.hpp"
#include "editor/model/files/opening.hpp"
#include "editor/model/files/overwriting.hpp"
#include "editor/model/files/snapshot.hpp"
#include "editor/model/files/watching.hpp"
#include "editor/model/import/map_session.hpp"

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

// `taken` are the files that the same save is about to write.
Path unused_level_file(const Path& wanted, const std::set<Path>& taken) {
  Path file = wanted;
  std::error_code ignored;
  for (int n = 2;
       taken.contains(file) || std::filesystem::exists(std::filesystem::symlink_status(file, ignored)); ++n) {
    file.replace_filename(to_path(fmt::format("{}-{}{}", to_utf8(wanted.stem().stem()), n, level_ending)));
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

/// A level that is ready to be written.
struct LevelToSave {
  ProjectLevel entry;
  Path file;
  Level level;
  std::string text;
};

/// `also` are types that it inherits now, and must name for itself in its new place.
Result<LevelToSave> prepare_level(const Project& project, const ProjectLevel& entry, const Path& file,
                                  std::vector<TypeSource> also = {}) {
  Level level = with_sprites_for(*entry.document, file);
  for (TypeSource& source : sources_moved(level.types.sources, entry.document->path(), file)) {
    if (std::ranges::count(also, source) == 0) also.push_back(std::move(source));
  }
  if (std::exchange(level.types.sources, also) != also) {
    // While a types file has a mistake, the level keeps the types that it has.
    level = with_fresh_types(level, file, project.campaign_types()).value_or(level);
  }
  Result<std::string> text = readable_text(level, file);
  if (!text) return fail(text.error());
  return LevelToSave{entry, file, std::move(level), std::move(*text)};
}

void note_level_saved(Project& project, const LevelToSave& saved) {
  Document& document = *saved.entry.document;
  for (std::size_t i = 0; saved.file != document.path() && i < project.levels().size(); ++i) {
    if (project.level(i).document == saved.entry.document) project.level(i).alias.clear();
  }
  document.repoint_types(
      [&](const auto& sources) { return sources_moved(sources, document.path(), saved.file); });
  document.apply("Repoint sprites", saved.level);
  document.mark_saved(saved.file);
  *saved.entry.link = {stamp_of(saved.file), fingerprint_of(saved.text)};
}

// Writes at once, or after the user's consent where `file` is the one that the edits started from.
void replace_or_overwrite(Workspace& workspace, const Path& own_file, const Overwrite& overwrite) {
  if (real_path(overwrite.file) == real_path(own_file)) return overwrite_with_consent(workspace, overwrite);
  if (save_succeeded(workspace, check_replaceable(workspace.project, overwrite.file))) overwrite.write();
}

// A copy of one level of a built-in campaign has to open without it.
std::vector<TypeSource> types_left_behind(const Project& project, const ProjectLevel& entry,
                                          const Path& file) {
  const bool uses_any = std::ranges::any_of(entry.document->committed().objects,
                                            [](const Object& object) { return !object.type->builtin; });
  if (!is_builtin(project.path()) || !uses_any) return {};
  return sources_moved(project.campaign_types().sources, project.path(), file);
}

void save_level_to(Workspace& workspace, std::size_t index, const Path& file, const Continuation& then) {
  const ProjectLevel& entry = workspace.project.levels()[index];
  Result<LevelToSave> prepared =
      prepare_level(workspace.project, entry, file, types_left_behind(workspace.project, entry, file));
  if (!save_succeeded(workspace, prepared ? Result<>() : fail(prepared.error()))) return;
  const auto write = [&workspace, then, level = std::make_shared<LevelToSave>(std::move(*prepared))] {
    if (!save_succeeded(workspace, save_file(level->file, level->text))) return;
    Project& project = workspace.project;
    const bool listed_in_a_file = project.campaign() && is_own_file(project.path());
    if (listed_in_a_file && level->file != level->entry.document->path()) project.campaign()->unsaved = true;
    note_level_saved(project, *level);
    if (!listed_in_a_file) remember_file(workspace, level->file);
    go_on(then);
  };
  const auto elsewhere = [&workspace, index, then] { save_level_as(workspace, index, then); };
  replace_or_overwrite(workspace, entry.document->path(), {file, entry.link->basis, write, elsewhere});
}

// Where a level goes when its campaign is saved as `file`; empty if it stays. A campaign in another folder
// gets copies, or editing it would change the original. They keep their places below the folder.
Path wanted_level_file(const Project& project, const ProjectLevel& level, const Path& file) {
  const Path& own = level.document->path();
  if (level.unreadable) return {};
  if (!is_own_file(own)) return file.parent_path() / suggested_file(own, level.title(), level_ending);
  const bool moves = is_own_file(project.path()) &&
                     real_path(project.path().parent_path()) != real_path(lasting_path(file).parent_path());
  if (!moves) return {};
  const Path relative = to_path(relative_path(project.path(), own));
  return file.parent_path() /
         (relative.is_absolute() || *relative.begin() == ".." ? own.filename() : relative);
}

// The project changes only once every file is written, and a failure takes the new level files away again.
Result<> write_campaign(Project& project, const Path& file) {
  Campaign content{.name = project.campaign()->name,
                   .unknown = project.campaign()->unknown,
                   .types = project.campaign_types()};
  content.types.sources = sources_moved(content.types.sources, project.path(), file);
  std::map<const Document*, LevelToSave> fresh;
  std::set<Path> taken = {file};
  for (const ProjectLevel& level : project.levels()) {
    const Document* document = level.document.get();
    if (const Path wanted = wanted_level_file(project, level, file);
        !wanted.empty() && !fresh.contains(document)) {
      const Path unused = *taken.insert(unused_level_file(wanted, taken)).first;
      std::error_code ignored;  // the write reports it
      if (std::filesystem::exists(file.parent_path(), ignored))
        std::filesystem::create_directories(unused.parent_path(), ignored);
      Result<LevelToSave> prepared = prepare_level(project, level, unused);
      if (!prepared) return fail(prepared.error());
      fresh.emplace(document, std::move(*prepared));
    }
    content.levels.push_back(
        relative_path(file, fresh.contains(document) ? fresh.at(document).file : level.listed_path()));
  }
  const Result<std::string> text = readable_text(content, file);
  if (!text) return fail(text.error());

  Result<> saved;
  for (const auto& [document, level] : fresh) {
    if (saved) saved = save_file(level.file, level.text);
  }
  if (saved) saved = save_file(file, *text);
  for (const auto& [document, level] : fresh) {
    std::error_code ignored;
    saved ? note_level_saved(project, level) : void(std::filesystem::remove(level.file, ignored));
  }
  if (!saved) return saved;
  for (std::size_t i = 0; i < project.levels().size(); ++i) project.level(i).unlisted = false;
  project.campaign() = {file,  content.name, content.unknown, {stamp_of(file), fingerprint_of(*text)},
                        false, content.types};
  return {};
}

void save_campaign_to(Workspace& workspace, const Path& file, const Continuation& then) {
  const auto write = [&workspace, file, then] {
    if (!save_succeeded(workspace, write_campaign(workspace.project, file))) return;
    remember_file(workspace, file);
    go_on(then);
  };
  const auto elsewhere = [&workspace, then] { save_campaign_as(workspace, then); };
  const ProjectCampaign& campaign = *workspace.project.campaign();
  replace_or_overwrite(workspace, campaign.path, {file, campaign.link.basis, write, elsewhere});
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
  if (project.campaign() &&
      (project.campaign_unsaved() || project.path().empty() || wants_own_campaign(project))) {
    is_own_file(project.path()) ? save_campaign_to(workspace, project.path(), next)
                                : save_campaign_as(workspace, next);
    return;
  }
  for (std::size_t i = 0; i < project.levels().size(); ++i) {
    const Document& document = *project.levels()[i].document;
    if (!document.unsaved()) continue;
    is_own_file(document.path()) ? save_level_to(workspace, i, document.path(), next)
                                 : save_level_as(workspace, i, next);
    return;
  }
  go_on(then);
}

}  // namespace

void save_project(Workspace& workspace, const Continuation& then) {
  if (workspace.project.map) {
    workspace.project.map->update(workspace);
    workspace.notify(Tone::info, "Each change is already in the side file. The map itself is never written.");
    return go_on(then);
  }
  // A change on disk that the user has not yet been asked about comes first.
  follow_changes_on_disk(workspace);
  if (!workspace.questions.empty()) return;
  Project& project = workspace.project;
  const Continuation done = [&workspace, then] {
    workspace.notify(Tone::success, "Saved");
    go_on(then);
  };
  if (project.unsaved() || is_own_file(project.document().path()) ||
      (project.campaign() && project.path().empty())) {
    save_rest(workspace, done);
  } else if (project.campaign() && is_own_file(project.path())) {
    save_campaign_to(workspace, project.path(), done);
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
         save_level_to(workspace, index, file, then);
       }});
}

void save_campaign_as(Workspace& workspace, const Continuation& then) {
  const Project& project = workspace.project;
  workspace.choose_file({.purpose = FileRequest::Purpose::save,
                         .title = is_own_file(project.path())
                                      ? "Save the campaign; in another folder it gets copies of its levels"
                                      : "Save the campaign, with its new and built-in levels beside it",
                         .endings = {campaign_ending},
                         .suggestion = suggested_file(project.path(), project.title(), campaign_ending),
                         .chosen = [&workspace, then](const Path& file) {
                           save_campaign_to(workspace, file,
                                            [&workspace, then] { save_rest(workspace, then); });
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
