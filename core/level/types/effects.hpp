#pragma once

#include <cstdint>

#include "core/level/types/term.hpp"

namespace waydown {

/// All that some rules may read and do, computed from the rules alone. The masks have a bit for each variable
/// or field of the type.
struct Effects {
  std::uint32_t reads = 0;
  std::uint32_t writes = 0;
  std::uint64_t items_read = 0;
  std::uint64_t items_given = 0;
  std::uint64_t items_spent = 0;
  std::uint64_t topics = 0;        ///< published, besides `publishes`
  std::uint64_t destinations = 0;  ///< that the player is sent to
  std::uint64_t ops = 0;           ///< a bit for each operation that it uses

  bool uses(Op op) const { return (ops >> static_cast<int>(op) & 1U) != 0; }
  /// It changes its own place.
  bool moves() const { return uses(Op::move) || uses(Op::shove) || uses(Op::go_home); }
  /// It changes the player's.
  bool sends() const { return uses(Op::send) || uses(Op::carry); }
  Effects& operator|=(const Effects& other);
};
static_assert(static_cast<int>(Op::swallow) < 64);

Effects effects_of(const Term& term);

}  // namespace waydown
