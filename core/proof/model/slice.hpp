#pragma once

#include <cstdint>
#include <vector>

#include "core/proof/model/wiring.hpp"

namespace waydown::proof {

/// How much of an object a search has to get right. Each includes those before it.
enum class Need : std::uint8_t { nothing, visibility, first_firing, everything };

/// The part of a level that can matter to one question. For any moves, the rules give the same steps and the
/// same win on a slice as on the whole level, and each object is right as far as it is needed. All other
/// variables are forgotten, so that plays which differ only in them are one state.
struct Slice {
  /// The player's keys of one colour.
  struct Pocket {
    Variable loose;
    Variable kept;
  };

  bool shows_firing(const Actor& actor) const { return needs[actor.index] >= Need::first_firing; }

  Cast cast;
  std::vector<Need> needs;      ///< by actor
  std::vector<bool> connected;  ///< by wire
  std::vector<Pocket> pockets;  ///< by colour
  bool watches_lessons = false;
};

/// Nothing left out, but for the History, which no turn depends on.
Slice whole_level(const Wiring& wiring);
/// For wins, softlocks, lessons and event loops.
Slice slice_for_play(const Wiring& wiring);
/// For whether `actor` ever fires.
Slice slice_for_firing(const Wiring& wiring, const Actor& actor);

}  // namespace waydown::proof
