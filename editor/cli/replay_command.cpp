#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "core/base/text.hpp"
#include "core/level/campaign.hpp"
#include "core/play/replay.hpp"
#include "core/teaching/replay_outlook.hpp"
#include "editor/cli/playing.hpp"

namespace waydown::cli {
namespace {

struct Replayed {
  play::Outcome outcome;
  std::optional<play::Difference> difference;
  teaching::ReplayOutlook ending;
};

Result<Replayed> play_replay_file(const Path& file) {
  const Result<play::ReplayFile> read = play::load_replay(file);
  if (!read) return fail(read.error());
  print_warnings(read->warnings);
  const play::Replay& replay = read->replay;
  Result<std::vector<Level>> levels = load_for_play(resolve_path(file, replay.source));
  if (!levels) {
    return fail({.kind = levels.error().kind,
                 .cause = describe(levels.error()),
                 .file = to_utf8(file),
                 .json_path = "source"});
  }
  Result<play::Game> game = play::Game::start({.levels = std::move(*levels), .teardown = replay.teardown});
  if (!game) return fail(game.error());
  game->play(replay.moves);
  if (const auto& loop = game->error()) {
    return fail({.kind = loop->kind, .cause = loop->cause, .file = to_utf8(file)});
  }
  return Replayed{game->outcome(), play::first_difference(replay.expect, game->outcome()),
                  teaching::replay_outlook(game->setup(), replay.moves)};
}

std::string replayed_json(const std::string& file, const Result<Replayed>& replayed) {
  if (!replayed)
    return fmt::format(R"({{{}"file": {}, "ok": false}})", error_field(replayed.error()), json_string(file));
  const auto& difference = replayed->difference;
  const proof::Outlook& outlook = replayed->ending.outlook;
  return fmt::format(R"({{"file": {}, "ok": {}, "difference": {}, "winnable": {}, "result": {}}})",
                     json_string(file), !difference,
                     difference
                         ? fmt::format(R"({{"field": {}, "message": {}}})", json_string(difference->field),
                                       json_string(difference->message))
                         : "null",
                     !outlook.known           ? "null"
                     : outlook.hopeless_after ? "false"
                                              : "true",
                     play::outcome_json(replayed->outcome));
}

void print_replayed(const std::string& file, const Result<Replayed>& replayed) {
  if (!replayed) {
    print_error(replayed.error());
  } else if (replayed->difference) {
    fmt::print("{}: differs: {}\n", printable(file), printable(replayed->difference->message));
  } else {
    const std::string& trouble = replayed->ending.trouble;
    fmt::print("{}: ok, {} after {}{}\n", printable(file), replayed->outcome.won ? "won" : "not won",
               count_of(replayed->outcome.turns, "turn"), trouble.empty() ? "" : "; " + trouble);
  }
}

Result<Exit> run_replay(const Arguments& arguments) {
  Exit status = Exit::ok;
  std::optional<Error> first_error;
  std::vector<std::string> entries;
  for (const std::string& file : arguments.operands) {
    const Result<Replayed> replayed = play_replay_file(to_path(file));
    if (!replayed) {
      if (!first_error) first_error = replayed.error();
      status = worse_of(status, status_for(replayed.error()));
    } else if (replayed->difference) {
      status = worse_of(status, Exit::finding);
    }
    if (arguments.has("--json")) {
      entries.push_back(replayed_json(file, replayed));
    } else {
      print_replayed(file, replayed);
    }
  }
  if (arguments.has("--json")) {
    fmt::print("{{{}\"replays\": [\n{}]}}\n", error_field(first_error), fmt::join(entries, ",\n"));
  }
  return status;
}

}  // namespace

Command replay_command() {
  return {.name = "replay",
          .summary = "Play replays, and name the first difference from what each expects",
          .operands = {.name = "FILE", .help = "Replays", .many = true},
          .options = {json_option()},
          .run = run_replay};
}

}  // namespace waydown::cli
