#include <fmt/format.h>

#include "core/base/text.hpp"
#include "editor/cli/courses.hpp"
#include "editor/cli/playing.hpp"
#include "editor/model/teaching/publishing.hpp"

namespace waydown::cli {
namespace {

Result<Exit> run_publish(const Arguments& arguments) {
  const Path page = to_path(*arguments.value("--output"));
  if (const Result<> free = may_replace_beside_runs(page); !free) return fail(free.error());
  const Result<teaching::Course> course =
      load_course(to_path(arguments.operands.front()), arguments, Pictures::yes);
  if (!course) return fail(course.error());
  const Result<editor::Published> published = editor::publish(*course, page, arguments.has("--dark"));
  if (!published) return fail(published.error());
  print_warnings(published->warnings);
  fmt::print("{}: {}, {} kB\n", printable(to_utf8(page)), count_of(course->levels.size(), "level"),
             with_commas(published->bytes / 1000));
  return Exit::ok;
}

}  // namespace

Command publish_command() {
  return {.name = "publish",
          .summary = "Write one web page that plays a level or campaign, and records a tester's run",
          .operands = {"FILE", "A level, a campaign, or a Tiled or LDtk map"},
          .options = with_map_options(
              {{"-o,--output", "OUT.html", "Where to write the page", true},
               {"--dark", "", "Begin in darkness, which shows only what is near the player"}}),
          .run = run_publish};
}

}  // namespace waydown::cli
