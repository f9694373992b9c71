#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/import/import.hpp"
#include "editor/cli/command.hpp"

namespace waydown::cli {
namespace {

Result<Exit> run_import(const Arguments& arguments) {
  const Path file = to_path(arguments.operands.front());
  const auto chosen = arguments.value("--map");
  const auto side = chosen ? import::load_side_file(to_path(*chosen)) : import::find_side_file(file);
  if (!side) return fail(side.error());
  const auto source = import::read_source(file);
  if (!source) return fail(source.error());
  const auto imported = import::convert(*source, *side);
  if (!imported) return fail(imported.error());

  const Path folder = to_path(*arguments.value("--output"));
  Result<> written = write_import(*imported, folder,
                                  arguments.has("--force") ? import::Overwrite::yes : import::Overwrite::no);
  if (!written) {
    if (written.error().kind == "exists") written.error().cause += "; choose another folder, or add --force";
    return fail(written.error());
  }
  if (arguments.has("--json")) {
    fmt::print("{}", report_json(*imported, folder));
  } else {
    constexpr std::size_t subjects_shown = 8;
    fmt::print("{}\nWrote {}\nThe whole report is in {}\n", report_text(*imported, subjects_shown),
               printable(to_utf8(campaign_path(*imported, folder))),
               printable(to_utf8(report_path(*imported, folder))));
  }
  return Exit::ok;
}

}  // namespace

Command import_command() {
  return {.name = "import",
          .summary = "Turn a Tiled map or an LDtk project into levels and a campaign",
          .operands = {"FILE", "A .tmx, .tmj, .world or .ldtk file"},
          .options = {{"-o,--output", "DIR", "The folder to write into", true},
                      {"--map", "MAP.json",
                       "What layers, tiles, classes and fields mean, in place of the map's side file"},
                      {"--force", "", "Replace files that are already in the folder"},
                      json_option()},
          .run = run_import};
}

}  // namespace waydown::cli
