#pragma once

#include <cstdint>
#include <vector>

#include "core/proof/diagram/diagram.hpp"

namespace waydown::proof {

/// Closes sets under events, from the bottom layer up: a node is finished with all the events below it before
/// any event above sees it, which keeps the sets on the way about as small as the last one.
class Saturation {
 public:
  enum class Direction { forward, backward };
  /// As a bound: no state is left out.
  static constexpr Set anywhere = UINT32_MAX;

  Saturation(Diagram& diagram, const std::vector<Event>& events, Direction direction);

  /// All that the events lead to from `set`, or backward all that leads to it, without leaving `bound`.
  /// `set` lies within `bound`. Calls share their work.
  Set closure(Set set, Set bound = anywhere);

 private:
  Set fire(std::uint32_t event, std::size_t next, Set set, Set bound);
  Set finish(std::uint32_t layer, std::size_t at, Set bound);
  bool add_firing(std::size_t at, Value to, std::uint32_t event, std::size_t next, Set from, Set bound);
  Set below(Set bound, Value value) const { return bound == anywhere ? bound : diagram_.child(bound, value); }
  Transition directed(Transition t) const { return backward_ ? Transition{t.to, t.from} : t; }

  Diagram& diagram_;
  const std::vector<Event>& events_;
  bool backward_;
  std::vector<Indexes> by_top_;
  Memo closed_;
  std::vector<Memo> fired_;  ///< by event, since one firing then stays in one small table
};

}  // namespace waydown::proof
