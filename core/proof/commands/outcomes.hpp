#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "core/proof/diagram/diagram.hpp"
#include "core/proof/model/machine.hpp"

namespace waydown::proof {

/// The values that a variable was seen to take, from that at the level's start.
struct Domain {
  static constexpr Value absent = Memo::absent;

  Value find(int number) const { return values.find(number, 0); }

  std::vector<int> numbers;  ///< by Value
  Memo values;               ///< by number
};

/// What one turn learnt about a variable and made of it.
struct Access {
  VariableId variable = 0;
  Value read = Domain::absent;
  Value written = Domain::absent;
  std::vector<Value> ruled_out;  ///< if it was not read in full
};

/// One way in which a move from a spot can go.
struct Outcome {
  Spot to = 0;
  Ending ending = Ending::goes_on;
  Marks marks;
  std::vector<Access> accesses;  ///< by variable
};

/// All that each move can do, for any values that the variables were seen to take. Play reaches fewer states,
/// but no others.
struct Outcomes {
  bool is_plain(const Tables& tables, Spot spot, std::size_t move) const {
    return tables.is_plain(spot, move) && !crowded[tables.model.board.next(spot, move)];
  }

  std::vector<Domain> domains;  ///< by variable; empty for one that the slice forgets
  /// By variable, the one that stands for it: some are set in step, and need only be followed once.
  std::vector<VariableId> leaders;
  std::vector<Spot> spots;    ///< that some move leads to, from the start
  std::vector<bool> crowded;  ///< by spot: something that moves may be there
  /// By Edge::of(spot, move), for the moves that are not plain, and without those that do nothing.
  std::unordered_map<std::uint32_t, std::vector<Outcome>> by_move;
};

/// Runs the rules for each spot and move, and forks wherever they first ask about a variable.
Outcomes learn_outcomes(const Machine& machine, Allowance& allowance);

}  // namespace waydown::proof
