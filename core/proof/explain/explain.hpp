#pragma once

#include <string>
#include <vector>

#include "core/proof/search/firings.hpp"
#include "core/proof/search/lessons.hpp"
#include "core/proof/search/softlock.hpp"

// Turns what the searches found into sentences for a level designer.
namespace waydown::proof {

Problem explain_softlock(Machine& machine, const Softlock& softlock);
Problem explain_unwinnable(const Level& level, const Cast& cast, const TileSet& reached,
                           const Firings& firings);
Problem explain_untaught(const Cast& cast, const Untaught& untaught);
Problem explain_unreachable(const Cast& cast, const Actor& actor, const Firings& firings);
Problem explain_event_loop(const Level& level, const std::string& moves);

/// What made a search large: "10 treasures feed one counter". `changed` is StateSet::changed_bits().
std::string explain_growth(const Slice& slice, const std::vector<Word>& changed);

/// What a designer calls it: "lever", "way down".
std::string kind_of(const Actor& actor);
/// "door 'pantry'".
std::string name_of(const Actor& actor);
/// "a", "a and b", "a, b, c and 4 more".
std::string some_of(const std::vector<std::string>& names);

}  // namespace waydown::proof
