#pragma once

#include <cstdint>
#include <vector>

#include "core/proof/model/model.hpp"

namespace waydown::proof {

/// The floor cut up at whatever may refuse the player, from the rules alone and with no search.
struct FloorPlan {
  /// A step from one part into another.
  struct Way {
    std::uint32_t to = 0;
    Indexes gates;    ///< the objects that may refuse it
    Indexes senders;  ///< and those that send the player on

    auto operator<=>(const Way&) const = default;
  };

  explicit FloorPlan(const Model& model);

  /// By spot. Within a part, the player can always walk to and fro.
  Indexes part_of;
  std::vector<std::vector<Way>> ways_from;  ///< by part
  /// By spot: something that may refuse stands there.
  std::vector<bool> is_gated;
};

/// Whether it can stand in the player's way. What moves is taken to move aside, and a way down that has to
/// appear first counts as shut.
bool is_gate(const Instance& instance);

}  // namespace waydown::proof
