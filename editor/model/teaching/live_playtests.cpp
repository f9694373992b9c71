#include "editor/model/teaching/live_playtests.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/base/text.hpp"
#include "editor/model/files/opening.hpp"
#include "editor/model/proof/background_proof.hpp"
#include "editor/model/teaching/project_course.hpp"

namespace waydown::editor {

teaching::RunPile& LivePlaytests::change_runs() {
  revisions_.clear();
  return pile_;
}

void LivePlaytests::update(const Project& project) {
  if (std::vector<std::uint64_t> revisions = revisions_of(project); revisions != revisions_) {
    revisions_ = std::move(revisions);
    progress_.reset();
    worker_.start([course = course_of(project), pile = pile_](const auto& go_on, const auto& hand_in) {
      teaching::Playtests playtests = teaching::study(course, pile, go_on);
      constexpr BackgroundProof::Limits limits = BackgroundProof::light;
      for (std::size_t level = 0; level < course.levels.size() && go_on(); ++level) {
        if (level == 0 || playtests.levels[level].attempts > 0) hand_in({playtests, false});
        teaching::judge(playtests, level,
                        {.max_states = limits.states, .max_bytes = limits.bytes, .go_on = [&](std::size_t) {
                           return go_on();
                         }});
      }
      hand_in({std::move(playtests), true});
    });
  }
  if (std::optional<Progress> fresh = worker_.take()) progress_ = std::move(fresh);
}

PlayRequest watch_attempt(const teaching::Playtests& playtests, std::size_t level, const teaching::Play& play,
                          const teaching::Moment* moment) {
  const teaching::Attempt& attempt = playtests.attempt_of(play);
  const std::string what = moment != nullptr                          ? describe(*moment)
                           : attempt.end == teaching::End::unfinished ? "stopped"
                                                                      : std::string(name_of(attempt.end));
  const std::string_view caveat =
      play.older ? ". The level has changed since, so these moves may go astray" : "";
  return {.level = level,
          .this_level_only = true,
          .moves = attempt.moves.substr(0, moment != nullptr ? moment->after : std::string::npos),
          .title = fmt::format("{} {}{}", playtests.run_of(play).label(), what, caveat),
          .by_tester = true};
}

std::optional<PlayRequest> watch_run(const teaching::Playtests& playtests, std::size_t run) {
  const std::vector<teaching::Attempt>& attempts = playtests.runs[run].attempts;
  std::map<std::size_t, std::size_t> levels;
  for (std::size_t level = 0; level < playtests.levels.size(); ++level) {
    for (const teaching::Play& play :
         std::ranges::equal_range(playtests.levels[level].plays, run, {}, &teaching::Play::run)) {
      if (!play.older) levels[play.attempt] = level;
    }
  }
  PlayRequest request{.title = playtests.runs[run].label() + " stopped", .by_tester = true};
  std::size_t passed = 0;
  for (std::size_t i = 0; i < attempts.size(); ++i) {
    if (attempts[i].end != teaching::End::won && i + 1 < attempts.size()) continue;
    if (!levels.contains(i)) return std::nullopt;
    if (passed == 0) request.level = levels[i];
    if (levels[i] != request.level + passed++) return std::nullopt;
    request.moves += attempts[i].moves;
  }
  return request;
}

bool open_runs_among(Workspace& workspace, std::span<const Path> files) {
  const auto has_runs = [](const Path& file) {
    std::error_code ignored;
    return std::filesystem::is_directory(file, ignored) || teaching::looks_like_runs(file);
  };
  if (std::ranges::none_of(files, has_runs)) return false;
  const auto levels = std::ranges::find_if(files, can_be_a_course);
  if (levels != files.end()) open_file(workspace, *levels);
  for (auto file = files.begin(); file != files.end(); ++file) {
    if (file != levels) workspace.openers.at(FileKind::runs)(*file);
  }
  return true;
}

}  // namespace waydown::editor
