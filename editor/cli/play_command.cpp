#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "core/base/text.hpp"
#include "editor/cli/maps.hpp"
#include "editor/cli/playing.hpp"

namespace waydown::cli {
namespace {

Result<play::Teardown> parse_teardown(const std::string& word) {
  const auto* found = std::ranges::find(play::teardown_names, lower_case(word));
  if (found != play::teardown_names.end()) {
    return static_cast<play::Teardown>(found - play::teardown_names.begin());
  }
  return fail({.kind = "usage",
               .cause = fmt::format("--teardown is one of {}, not '{}'",
                                    fmt::join(play::teardown_names, ", "), word)});
}

Result<> trace_written(const std::optional<Recorder>& recorder) {
  if (!recorder || recorder->error().empty()) return {};
  return fail({.kind = "io", .cause = recorder->error()});  // The recorder's message names the file.
}

void print_outcome(const play::Game& game) {
  const play::Outcome& outcome = game.outcome();
  for (const play::CrawlLine& line : outcome.crawl) {
    const std::string speaker = line.source.empty() ? "" : line.source + ": ";
    fmt::print("{:>5}  {}\n", line.turn, printable(speaker + line.text));
  }
  const std::size_t levels = game.setup().levels.size();
  fmt::print("{} after {}, at {},{}{}.\n",
             outcome.won    ? "Won"
             : outcome.lost ? "Lost"
                            : "Not won",
             count_of(outcome.turns, "turn"), outcome.player.x, outcome.player.y,
             levels > 1 ? fmt::format(" in level {} of {}", outcome.level + 1, levels) : "");
  std::vector<std::string> held;
  for (const auto& [color, count] : outcome.keys) held.push_back(count_of(count, printable(color) + " key"));
  if (outcome.treasures > 0) held.push_back(count_of(outcome.treasures, "treasure"));
  if (!outcome.lost && outcome.health < game.level().health) {
    fmt::print("Health {} of {}.\n", outcome.health, game.level().health);
  }
  if (!held.empty()) fmt::print("Carrying {}.\n", fmt::join(held, ", "));
}

Result<Exit> run_play(const Arguments& arguments) {
  const Path file = to_path(arguments.operands.front());
  const Result<std::string> moves = play::parse_moves(arguments.value("--moves").value_or(""));
  if (!moves) return fail(moves.error());
  const Result<play::Teardown> teardown = parse_teardown(arguments.value("--teardown").value_or("scoped"));
  if (!teardown) return fail(teardown.error());
  Result<std::vector<Level>> levels = load_for_play(file, arguments);
  if (!levels) return fail(levels.error());
  for (const Option& option : with_map_options({})) {
    if (arguments.has(option.names) && arguments.has("--record"))
      return fail({.kind = "usage",
                   .cause = "a replay keeps no " + option.names + ", so --record cannot go with it"});
  }

  std::optional<Recorder> recorder;
  if (const auto out = arguments.value("--trace")) {
    if (const Result<> safe = may_replace(to_path(*out)); !safe) return fail(safe.error());
    recorder = Recorder::to_file(*out, {.app = "waydown", .clock = false});
  }
  Result<play::Game> game =
      play::Game::start({.levels = std::move(*levels), .teardown = *teardown, .recorder = recorder});
  if (!game) return fail(game.error());
  game->play(*moves);
  if (recorder) recorder->end();

  Result<> written = trace_written(recorder);
  if (const auto out = arguments.value("--record"); out && written) {
    written = save_replay(to_path(*out), file, *moves, *game);
  }
  if (!written) return fail(written.error());
  if (std::optional<Error> loop = game->error()) {
    loop->file = to_utf8(file);
    return fail(*loop);
  }
  if (arguments.has("--json")) {
    fmt::print("{}\n", play::outcome_json(game->outcome()));
  } else {
    print_outcome(*game);
  }
  return Exit::ok;
}

}  // namespace

Command play_command() {
  return {.name = "play",
          .summary = "Play a level or campaign from a list of moves",
          .operands = {"FILE", "A level, a campaign, or a Tiled or LDtk map"},
          .options = with_map_options(
              {{"--moves", "RRD", "U, D, L, R to step, W to wait, H for the History, Q to look around"},
               {"--teardown", "HOW",
                "How the bus is cleaned between levels: scoped (default), none, new-bus, flush-objects"},
               {"--trace", "OUT", "Write the bus's trace, for ghosts and debug"},
               {"--record", "OUT", "Write a replay that expects this result"},
               json_option()}),
          .run = run_play};
}

}  // namespace waydown::cli
