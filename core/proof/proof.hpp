#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/level/level.hpp"
#include "core/level/problem.hpp"

// Decides what can happen in every play of a level. docs/proofs.md says what is proved, and how.
// These functions share no state, so any thread may call them.
namespace waydown::proof {

inline constexpr std::size_t default_max_states = 20'000'000;
/// States are numbered in 29 bits.
inline constexpr std::size_t most_max_states = 500'000'000;

struct Proof;

/// What a campaign's other levels mean for this one's lessons. The default is right for a level on its own.
struct Curriculum {
  std::set<std::string> taught;  ///< by any level of the campaign; this level's own count anyway
  std::set<std::string> used;    ///< that some object in the campaign has
  std::set<std::string> known;   ///< some earlier level can be won, and only with its lesson
  std::set<std::string> unsure;  ///< known or not, depending on an earlier level that is undecided

  /// Call for every level of the campaign, before the first proof.
  void add_lessons_of(const Level& level);
  /// Call after each level's proof, in the campaign's order.
  void pass(const Proof& proof);

  bool operator==(const Curriculum&) const = default;
};

/// The answers are the same by each. All but `best` are for tests and benchmarks.
enum class Method { best, search, diagram };

struct Options {
  std::size_t max_states = default_max_states;  ///< over all the searches of one level
  std::size_t max_bytes = std::size_t{2} << 30;
  std::optional<std::chrono::steady_clock::time_point> deadline;
  /// Without reductions the answers are the same, and take longer. It implies Method::search.
  bool reduce = true;
  /// Called every few milliseconds with the number of states so far. False cancels the proof.
  std::function<bool(std::size_t states)> go_on;

  /// Stop at the verdict, and spend nothing on making the moves shortest.
  bool quick = false;
  /// Gets the report as soon as every verdict is decided, if the moves are still to be shortened.
  std::function<void(const Proof&)> on_verdict;
  /// False for a map that need not be won. There is then no `unwinnable` or `softlock`, and each pick-up and
  /// chest that can be lost for good is a `missable` warning.
  bool has_goal = true;
  Curriculum curriculum;
  Method method = Method::best;
};

/// Why a proof is not complete.
enum class Stop {
  none,
  invalid_level,
  event_loop,
  out_of_states,
  out_of_memory,
  out_of_time,
  cancelled,
  earlier_level  ///< a lesson hangs on an earlier level that is undecided
};

/// A step, or with equal tiles a wait.
struct Step {
  Tile from;
  Tile to;

  bool operator==(const Step&) const = default;
};

/// Something that made a proof too large.
struct Cause {
  std::string text;    ///< "3 monsters move"
  std::string advice;  ///< a sentence, or empty
  std::vector<std::string> objects;
  std::optional<QuickFix> fix;
};

struct Claim {
  enum class Kind { required, after, obtainable };

  Kind kind = Kind::required;
  std::string object;
  std::optional<bool> holds;  ///< none while unknown. If false, `findings` has the moves
};

/// A mechanic that the campaign teaches, and that this level teaches or has.
struct Mechanic {
  std::string name;
  std::vector<std::string> teachers;  ///< this level's objects that teach it
  std::vector<std::string> objects;   ///< this level's objects that have it
  /// Whether the level can be won, and only with one of `teachers` having fired. None while unknown.
  std::optional<bool> always_taught;
  std::optional<std::string> skipping_win;  ///< a win in which none of `teachers` fires, if there are any
  /// Whether it can be met before any lesson. If true, `findings` has the moves. None while unknown.
  std::optional<bool> untaught;
};

struct Proof {
  Stop stop = Stop::none;
  std::size_t states = 0;
  std::optional<bool> winnable;         ///< none while unknown
  std::optional<std::string> solution;  ///< a win
  /// Errors first. Validation's own findings are not repeated here.
  std::vector<Problem> findings;
  /// After a spent budget or a cancel: what is still open, and what drove the growth.
  std::string unknown;

  std::vector<Tile> path;       ///< the player's tile at the start and after each move of the solution
  std::vector<Rect> unreached;  ///< runs of floor that no play stands on, by row; empty while unknown
  std::vector<Step> no_return;  ///< steps that, in some play, give up the last chance to win

  bool shortest = false;            ///< whether `solution` and every finding's moves are known to be shortest
  std::vector<Cause> causes;        ///< of an unknown verdict, the weightiest first
  std::vector<Claim> claims;        ///< in file order
  std::vector<Mechanic> mechanics;  ///< by name
  std::vector<std::string> unreached_rooms;  ///< ids
  /// One report if the verdict is unknown and monsters move: that of the level in which they do not.
  std::vector<Proof> without_monsters;

  /// Whether every verdict is decided.
  bool complete() const { return stop == Stop::none; }
};

Proof prove(const Level& level, const Options& options = {});

/// Whether a play has given up the last chance to win, judged as a softlock is.
struct Outlook {
  bool known = false;
  /// The fewest letters of the play after which no play wins: 0 in an unwinnable level, and none if a win is
  /// still open or was made. `H` and `Q` count as letters. A move that kills the player ends the chance too.
  std::optional<std::size_t> hopeless_after;
};

/// It costs about as much as a quick proof.
Outlook outlook_of(const Level& level, std::string_view moves, const Options& options = {});
/// One for each play, for the cost of one.
std::vector<Outlook> outlooks_of(const Level& level, std::span<const std::string> plays,
                                 const Options& options = {});

}  // namespace waydown::proof
