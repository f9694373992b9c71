#include "editor/model/teaching/publishing.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/play/game.hpp"
#include "core/teaching/web/page.hpp"
#include "editor/art/sprites.hpp"
#include "editor/model/teaching/page_art.hpp"
#include "editor/model/teaching/project_course.hpp"

namespace waydown::editor {
namespace {

/// The page holds a number for each tile, and a phone has to parse them all.
constexpr std::size_t most_published_tiles = 4'000'000;

}  // namespace

Result<Published> publish(const teaching::Course& course, const Path& page, bool dark) {
  Published published;
  std::size_t tiles = 0;
  for (const teaching::CourseLevel& each : course.levels) {
    const std::string file = each.file.empty() ? each.title : to_utf8(each.file);
    if (const std::optional<Error> error = play::why_unplayable(each.level))
      return fail({.kind = error->kind, .cause = error->cause, .file = file});
    tiles += static_cast<std::size_t>(each.level.width) * each.level.height;
    if (tiles > most_published_tiles) {
      return fail({.kind = "limit",
                   .cause = fmt::format("a page holds at most {} over all its levels",
                                        count_of(most_published_tiles, "tile")),
                   .file = file});
    }
    for (const Problem& problem : art::sprite_problems(each.level, each.file.parent_path()))
      published.warnings.push_back({.kind = problem.kind, .cause = problem.message, .file = file});
  }
  const std::string html = teaching::page_html(course, page_art_json(course), dark);
  published.bytes = html.size();
  return save_file(page, html).map([&] { return published; });
}

void choose_and_publish(Workspace& workspace) {
  for (const ProjectLevel& level : workspace.project.levels()) {
    if (level.unreadable) return workspace.report(*level.unreadable);
  }
  const Path& source = workspace.project.path();
  const Path name = to_path(teaching::title_of("", source) + ".html");
  const auto write = [&workspace](const Path& page) {
    const Result<Published> published =
        publish(course_of(workspace.project), page, publishes_in_darkness(workspace));
    if (!published) return workspace.report(published.error());
    for (const Error& warning : published->warnings) workspace.notify(Tone::warning, describe(warning));
    workspace.notify(Tone::success,
                     fmt::format("Published {} ({} kB). Give it to a tester, or put it on any static host.",
                                 to_utf8(page.filename()), with_commas(published->bytes / 1000)));
  };
  workspace.choose_file({.purpose = FileRequest::Purpose::save,
                         .title = "Publish as one web page",
                         .endings = {".html"},
                         .suggestion = is_builtin(source) ? name : source.parent_path() / name,
                         .chosen = write});
}

}  // namespace waydown::editor
