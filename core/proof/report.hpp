#pragma once

#include "core/proof/agenda.hpp"
#include "core/proof/decider.hpp"

namespace waydown::proof {

/// Puts what has been answered so far into a designer's terms. `stop` is why anything may still be open.
Proof report_of(const Agenda& agenda, Decider& decider, const Options& options, Stop stop);

}  // namespace waydown::proof
