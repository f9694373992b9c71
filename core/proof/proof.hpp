#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/level/level.hpp"
#include "core/level/problem.hpp"

// Explores every play of a level. docs/proofs.md says what is proved, and why the reductions are sound.
namespace waydown::proof {

inline constexpr std::size_t default_max_states = 20'000'000;
/// States are numbered in 29 bits.
inline constexpr std::size_t most_max_states = 500'000'000;

struct Options {
  std::size_t max_states = default_max_states;  ///< over all the searches of one level
  std::size_t max_bytes = std::size_t{4} << 30;
  std::optional<std::chrono::steady_clock::time_point> deadline;
  /// Without reductions the answers are the same, and take longer.
  bool reduce = true;
  /// Called every few milliseconds with the number of states so far. False cancels the proof.
  std::function<bool(std::size_t states)> go_on;
};

/// Why a proof is not complete.
enum class Stop { none, invalid_level, event_loop, out_of_states, out_of_memory, out_of_time, cancelled };

/// A step, or with equal tiles a wait.
struct Step {
  Tile from;
  Tile to;

  bool operator==(const Step&) const = default;
};

struct Proof {
  Stop stop = Stop::none;
  std::size_t states = 0;
  std::optional<bool> winnable;         ///< none while unknown
  std::optional<std::string> solution;  ///< a shortest win
  /// Errors first. Validation's own findings are not repeated here.
  std::vector<Problem> findings;
  /// After a spent budget or a cancel: what is still open, and what drove the growth.
  std::string unknown;

  std::vector<Tile> path;       ///< the player's tile at the start and after each move of the solution
  std::vector<Rect> unreached;  ///< runs of floor that no play stands on, by row; empty while unknown
  std::vector<Step> no_return;  ///< steps that, in some play, give up the last chance to win

  bool complete() const { return stop == Stop::none; }
};

/// It shares no state, so any thread may call it.
Proof prove(const Level& level, const Options& options = {});

}  // namespace waydown::proof
