#include <fmt/format.h>

#include "core/level/campaign.hpp"
#include "core/level/json_source.hpp"
#include "core/level/schema.hpp"
#include "core/level/types/type_file.hpp"
#include "editor/cli/command.hpp"

namespace waydown::cli {
namespace {

Result<TypeSet> types_in(const JsonSource& source) {
  if (source.format() == campaign_format) {
    return read_campaign(source).map([](const CampaignFile& file) { return file.campaign.types; });
  }
  if (source.format() == level_format) {
    return read_level(source).map([](const LevelFile& file) { return file.level.types; });
  }
  TypeSet types;
  return read_types(source, types).map([&] { return types; });
}

Result<Exit> run_schema(const Arguments& arguments) {
  const Result<TypeSet> types =
      arguments.operands.empty() ? Result<TypeSet>(TypeSet())
                                 : JsonSource::load(to_path(arguments.operands.front())).and_then(types_in);
  if (!types) return fail(types.error());
  fmt::print("{}", level_schema(*types));
  return Exit::ok;
}

}  // namespace

Command schema_command() {
  return {.name = "schema",
          .summary = "Print the JSON Schema of a level, with your own types",
          .operands = {.name = "FILE",
                       .help = "A types file, or a level or campaign that names some",
                       .required = false},
          .run = run_schema};
}

}  // namespace waydown::cli
