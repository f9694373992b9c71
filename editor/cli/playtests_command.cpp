#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/proof/proof.hpp"
#include "editor/cli/courses.hpp"
#include "editor/cli/playing.hpp"
#include "editor/model/files/opening.hpp"
#include "editor/model/teaching/figures_csv.hpp"
#include "editor/model/teaching/project_course.hpp"

namespace waydown::cli {
namespace {

/// What a run says it was published from: beside it, in the folder above, here, or built in.
Result<Path> source_of(const teaching::Run& run) {
  const Path name = to_path(run.source).filename();
  const bool named_as_built_in = name == editor::learning_campaign().filename();
  if (named_as_built_in && is_builtin(to_path(run.source))) return editor::learning_campaign();
  const Path folder = to_path(run.file).parent_path();
  for (const Path& place : {folder / name, folder / ".." / name, name}) {
    if (editor::can_be_a_course(place)) return place.lexically_normal();
  }
  if (named_as_built_in) return editor::learning_campaign();
  return fail(
      {.kind = "usage",
       .cause = fmt::format("name the level or campaign that was played among the files; '{}' is not here",
                            run.source),
       .file = run.file});
}

Result<teaching::Figures> chosen_table(const Arguments& arguments) {
  const std::string name = arguments.value("--table").value_or("levels");
  const auto found = std::ranges::find(teaching::figures_names, name);
  if (arguments.has("--table") && !arguments.has("--csv"))
    return fail({.kind = "usage", .cause = "--table needs --csv"});
  if (found != teaching::figures_names.end())
    return static_cast<teaching::Figures>(found - teaching::figures_names.begin());
  return fail({.kind = "usage",
               .cause = fmt::format("--table is one of {}, not '{}'",
                                    fmt::join(teaching::figures_names, ", "), name)});
}

Result<Exit> run_playtests(const Arguments& arguments) {
  const Result<teaching::Figures> table = chosen_table(arguments);
  if (!table) return fail(table.error());
  const Path csv = to_path(arguments.value("--csv").value_or(""));
  if (const Result<> free = may_replace_beside_runs(csv); !free) return fail(free.error());

  teaching::RunPile pile;
  std::optional<Path> source;
  for (const std::string& operand : arguments.operands) {
    if (operand.starts_with(teaching::run_code_start) && operand.ends_with('.')) {
      pile.add_text(operand, "the command line");
    } else if (!editor::can_be_a_course(to_path(operand))) {
      pile.add(to_path(operand));
    } else if (std::exchange(source, to_path(operand))) {
      return fail({.kind = "usage", .cause = "name only one level or campaign", .file = operand});
    }
  }
  const auto nothing_read = [](const std::vector<Error>& skipped) {
    if (skipped.empty()) return fail({.kind = "usage", .cause = "name at least one run"});
    std::for_each(skipped.begin(), skipped.end() - 1, print_error);
    return fail(skipped.back());
  };
  if (pile.runs.empty()) return nothing_read(pile.skipped);
  Result<teaching::Course> course =
      (source ? *source : source_of(pile.runs.front())).and_then([&](const Path& file) {
        return load_course(file, arguments, Pictures::no);
      });
  if (!course) return fail(course.error());

  teaching::Playtests playtests = teaching::study(std::move(*course), std::move(pile));
  if (playtests.runs.empty()) return nothing_read(playtests.skipped);
  for (Error error : playtests.skipped) {
    error.cause += "; skipped";
    print_error(error);
  }
  print_warnings(playtests.remarks);
  for (std::size_t level = 0; level < playtests.levels.size(); ++level) teaching::judge(playtests, level, {});
  if (!csv.empty()) {
    if (const Result<> saved = save_file(csv, editor::figures_csv(playtests, *table)); !saved)
      return fail(saved.error());
  }
  fmt::print("{}", arguments.has("--json") ? playtests_json(playtests) : playtests_text(playtests));
  return Exit::ok;
}

}  // namespace

Command playtests_command() {
  return {.name = "playtests",
          .summary = "Show where testers went, quit, died and got stuck",
          .operands = {.name = "FILE",
                       .help = "Runs, texts with their codes, or folders of these; and what was published",
                       .many = true},
          .options = with_map_options(
              {{"--csv", "OUT.csv", "Also write the figures as a table"},
               {"--table", "NAME", "Which: levels (the default), attempts, moments or tiles"},
               json_option()}),
          .run = run_playtests};
}

}  // namespace waydown::cli
