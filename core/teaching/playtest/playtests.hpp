#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/teaching/course.hpp"
#include "core/teaching/playtest/run.hpp"

namespace waydown::proof {
struct Options;
}

// What many runs say about each level. Every attempt is played again, so nothing is taken on the page's word.
namespace waydown::teaching {

enum class MomentKind { quit, died, restarted, hesitated, unwinnable, untaught, note };
inline constexpr std::array<std::string_view, 7> moment_names = {
    "quit", "died", "restarted", "hesitated", "unwinnable", "untaught", "note"};
constexpr std::string_view name_of(MomentKind kind) { return moment_names[static_cast<std::size_t>(kind)]; }

/// An attempt at the level.
struct Play {
  std::size_t run = 0;
  std::size_t attempt = 0;
  bool older = false;  ///< made on another version of the level, so it is in no figure
  std::size_t turns = 0;
  bool judged = false;  ///< whether it is known if it gave up the last chance to win
};

struct Moment {
  MomentKind kind = MomentKind::note;
  std::size_t play = 0;
  std::size_t after = 0;   ///< letters of the attempt
  std::optional<Tile> at;  ///< none for a note on an older version
  std::string text;        ///< the note, or the mechanic that was met without its lesson
  std::string object;      ///< that has the mechanic
  double seconds = 0;      ///< of a hesitation
};

struct TileHeat {
  Tile tile;
  std::size_t visits = 0;  ///< starts and turns that left a player there
  std::size_t runs = 0;
};

struct LevelFigures {
  std::vector<Play> plays;
  std::vector<Moment> moments;  ///< by play, and then in the order they came
  std::vector<TileHeat> heat;   ///< by row
  std::size_t runs = 0;
  std::size_t wins = 0;  ///< runs that won it
  std::size_t attempts = 0;
  std::size_t older_attempts = 0;
  std::size_t unjudged_attempts = 0;
  std::optional<double> median_moves;    ///< turns of the winning attempts
  std::optional<double> median_seconds;  ///< over all the attempts of a run that won it
  std::optional<std::size_t> shortest_win;

  std::size_t count(MomentKind kind) const;
};

struct Playtests {
  Course course;
  std::vector<Run> runs;
  std::vector<Error> skipped;
  std::vector<Error> remarks;  ///< on runs that are kept
  std::vector<LevelFigures> levels;

  const Run& run_of(const Play& play) const { return runs[play.run]; }
  const Attempt& attempt_of(const Play& play) const { return runs[play.run].attempts[play.attempt]; }
};

/// All that needs no proof. `go_on` is asked after each run, and false leaves the rest out.
Playtests study(Course course, RunPile pile, const std::function<bool()>& go_on = {});

/// Adds a level's shortest win, and the moves at which its attempts became unwinnable. Call it once for each.
void judge(Playtests& playtests, std::size_t level, const proof::Options& options);

/// Such as "paused for 12 s" or "met door (gate) without its lesson".
std::string describe(const Moment& moment);

}  // namespace waydown::teaching
