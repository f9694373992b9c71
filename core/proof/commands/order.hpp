#pragma once

#include "core/proof/commands/commands.hpp"

namespace waydown::proof {

/// Which layer of the diagram holds what. The player's place is a flag for each region, so that a command
/// spans only the layers of its own neighbourhood.
struct Layers {
  Indexes of_region;
  Indexes of_variable;  ///< 0 for one that no command has
  Indexes sizes;        ///< by layer
};

/// Puts what the same commands use close together, with the start at the bottom.
Layers choose_layers(const Commands& commands);

}  // namespace waydown::proof
