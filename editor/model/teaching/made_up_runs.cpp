#include "editor/model/teaching/made_up_runs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "core/play/game.hpp"
#include "core/proof/proof.hpp"

namespace waydown::editor {
namespace {

constexpr std::size_t made_up_levels = 3;
constexpr int made_up_bots = 12;

teaching::Attempt bot_attempt(const Level& level, std::string_view solution, bool gives_up,
                              std::minstd_rand& dice) {
  constexpr std::array<std::string_view, 6> detours = {"UD", "DU", "UUDD", "DDUU", "LR", "ULDR"};
  play::Game game = play::Game::start({.levels = {level}}).value();
  teaching::Attempt attempt;
  const auto play = [&](std::string_view letters) {
    for (const char letter : letters) {
      if (game.over()) return;
      game.move(letter);
      attempt.moves += letter;
    }
  };
  for (const char& letter : solution.substr(0, gives_up ? solution.size() * 2 / 3 : solution.size())) {
    if (dice() % 6 == 0) {
      // A detour is kept only if it comes back to where it began.
      const std::string_view detour = detours[dice() % detours.size()];
      const play::Snapshot before = game.save();
      const Tile from = game.outcome().player;
      game.play(detour);
      const bool came_back = game.outcome().player == from && !game.over();
      game.restore(before);
      if (came_back) play(detour);
    }
    if (dice() % 40 == 0) attempt.pauses.push_back({attempt.moves.size(), 8.0 + dice() % 10});
    play({&letter, 1});
  }
  attempt.end = game.outcome().won    ? teaching::End::won
                : game.outcome().lost ? teaching::End::died
                                      : teaching::End::unfinished;
  attempt.seconds = 0.5 * std::ssize(attempt.moves);
  for (const teaching::Pause& pause : attempt.pauses) attempt.seconds += pause.seconds;
  return attempt;
}

}  // namespace

std::vector<teaching::Run> made_up_runs(const teaching::Course& course) {
  std::vector<teaching::Run> runs;
  for (int bot = 1; bot <= made_up_bots; ++bot)
    runs.push_back({.file = made_up_file, .tester = fmt::format("Bot {}", bot)});
  std::minstd_rand dice;
  for (std::size_t level = 0; level < std::min(made_up_levels, course.levels.size()); ++level) {
    const teaching::CourseLevel& each = course.levels[level];
    const std::optional<std::string> solution = proof::prove(each.level, {.max_states = 100'000}).solution;
    if (!solution) break;
    for (teaching::Run& run : runs) {
      if (level > 0 && run.attempts.back().end != teaching::End::won) continue;
      teaching::Attempt& attempt =
          run.attempts.emplace_back(bot_attempt(each.level, *solution, dice() % 4 == 0, dice));
      attempt.level = level;
      attempt.name = each.title;
      attempt.fingerprint = teaching::fingerprint_of(each.level);
    }
  }
  std::erase_if(runs, [](const teaching::Run& run) { return run.attempts.empty(); });
  return runs;
}

}  // namespace waydown::editor
