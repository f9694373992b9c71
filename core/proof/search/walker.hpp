#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/proof/model/machine.hpp"
#include "core/proof/search/budget.hpp"

namespace waydown::proof {

/// Some variables' values, as bits of a state.
struct Pattern {
  explicit Pattern(std::size_t words) : mask(words), bits(words) {}

  void add(const Cell& cell, int value);
  bool fits(const Word* state) const {
    for (std::size_t i = 0; i < mask.size(); ++i) {
      if ((state[i] & mask[i]) != bits[i]) return false;
    }
    return true;
  }

  std::vector<Word> mask;
  std::vector<Word> bits;
};

/// Makes a real play for a question out of waypoints, with a small breadth-first search for each leg.
class Walker {
 public:
  enum class Progress { astray, on_the_way, arrived };
  using Judge = std::function<Progress(const Word* state)>;
  /// How many different states on one tile a leg may try. One is enough to walk; pushing and dodging take
  /// more.
  enum class Patience : std::uint32_t { walk = 1, dodge = 24, puzzle = 20'000 };

  Walker(Machine& machine, const Question& question, Budget& budget);

  /// Adds a leg that ends where the judge says, or with the question's goal. False, with no change, if it
  /// finds none.
  bool go(const Judge& judge, Patience patience);
  /// The same, with more and more patience.
  bool insist(const Judge& judge);

  const Word* state() const { return state_.data(); }
  const std::string& moves() const { return moves_; }
  /// Whether the play shows a `reach` question. No leg can follow.
  bool has_met_goal() const { return has_met_goal_; }

 private:
  Machine& machine_;
  const Question& question_;
  Budget& budget_;
  std::vector<Word> state_;
  std::string moves_;
  bool has_met_goal_ = false;
  Indexes visits_;  ///< by spot
};

/// The first part of a play that shows a `reach` question, if any does.
std::optional<std::string> part_that_shows(Machine& machine, const Question& question,
                                           std::string_view moves);

/// Makes a play of `real` that does what `moves` do on `calm`, in the same order, round whatever is in the
/// way. For a `stuck` question it ends on the same tile, and it is for the caller to show that that is stuck.
std::optional<std::string> carry_over(Machine& calm, Machine& real, const Question& question,
                                      std::string_view moves, Budget& budget);

}  // namespace waydown::proof
