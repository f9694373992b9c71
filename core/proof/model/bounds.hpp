#pragma once

#include <vector>

#include "core/proof/model/wiring.hpp"

// What counting alone shows, with no search: upper bounds on how often each object can fire.
namespace waydown::proof {

/// Whether the deliveries of one turn might pass the limit of an event loop.
bool could_loop(const Cast& cast);

/// Adds to `silent`, the actors known to fire in no play, those that therefore cannot fire either, such as a
/// counter that is fed too little. The player touches none of `untouched`.
void add_starved(const Cast& cast, const std::vector<bool>& untouched, std::vector<bool>& silent);

}  // namespace waydown::proof
