#include "editor/cli/playing.hpp"

#include <fmt/format.h>

#include <utility>

#include "core/base/text.hpp"
#include "core/level/campaign.hpp"
#include "core/level/json_source.hpp"
#include "core/level/types/type_file.hpp"
#include "core/play/replay.hpp"
#include "editor/cli/maps.hpp"

namespace waydown::cli {

Result<std::vector<Level>> load_for_play(const Path& file, const Arguments& arguments) {
  Result<LevelsOrMap> loaded = load_levels_or_map(file, arguments);
  if (!loaded) return fail(loaded.error());
  if (loaded->campaign) print_warnings(loaded->campaign->warnings);
  std::vector<Level> levels;
  for (LoadedLevel& one : loaded->levels) {
    print_warnings(one.warnings);
    if (std::optional<Error> error = play::why_unplayable(one.level)) {
      error->file = to_utf8(one.path);
      return fail(*error);
    }
    levels.push_back(std::move(one.level));
  }
  return levels;
}

Result<> may_replace(const Path& out) {
  if (std::error_code ignored; !std::filesystem::is_regular_file(out, ignored)) return {};
  const Result<JsonSource> there = JsonSource::load(out);
  const std::string format = there ? there->format() : "";
  if (format == level_format || format == campaign_format || format == types_format) {
    return fail({.kind = "usage",
                 .cause = format == types_format ? "the output would replace a types file"
                                                 : "the output would replace a level or campaign",
                 .file = to_utf8(out)});
  }
  if (format == import::side_format || import::has_map_ending(out) ||
      (format.empty() && import::is_map_file(out)))
    return fail(
        {.kind = "usage", .cause = "the output would replace a map or its side file", .file = to_utf8(out)});
  if (format != play::replay_format) return {};
  const Result<play::ReplayFile> replay = play::read_replay(*there);
  if (!replay && replay.error().kind == "version") return fail(replay.error());
  return {};
}

Result<> save_replay(const Path& out, const Path& source, const std::string& moves, const play::Game& game) {
  play::Replay replay{
      .source = relative_path(out, source), .moves = moves, .teardown = game.setup().teardown};
  if (!game.error()) replay.expect = play::expect_all(game.outcome());
  return may_replace(out).and_then([&] { return save_file(out, play::replay_text(replay)); });
}

void print_warnings(const std::vector<Error>& warnings) {
  for (Error warning : warnings) {
    warning.cause.insert(0, "warning: ");
    print_error(warning);
  }
}

std::string error_field(const std::optional<Error>& error) {
  if (!error) return "";
  return fmt::format(R"("error": {{"kind": {}, "message": {}}}, )", json_string(error->kind),
                     json_string(describe(*error)));
}

Exit worse_of(Exit a, Exit b) {
  for (const Exit status : {Exit::bad_input, Exit::finding, Exit::out_of_budget}) {
    if (a == status || b == status) return status;
  }
  return Exit::ok;
}

}  // namespace waydown::cli
