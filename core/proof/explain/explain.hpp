#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/proof/model/machine.hpp"

// Turns what was found into sentences for a level designer, in the words that the types give.
namespace waydown::proof {

Problem explain_softlock(Machine& machine, const std::string& moves,
                         const std::optional<SpotSet>& still_open);
/// `silent` are the objects that fire in no play.
Problem explain_unwinnable(const Model& model, const std::optional<SpotSet>& reached, const Indexes& silent);
Problem explain_claim(Machine& machine, Claim::Kind kind, const Instance& instance, const std::string& moves);
Problem explain_untaught(const Machine& machine, const Instance& pupil, const std::string& moves);
Problem explain_untaught_mechanic(Machine& machine, const Mechanic& mechanic, const Question& question);
Problem explain_unused_lesson(const Model& model, const Mechanic& mechanic, const Curriculum& curriculum);
/// None if validation says the same.
std::optional<Problem> explain_untouched(const Instance& pupil);
Problem explain_unreachable(const Model& model, const Instance& instance,
                            const std::optional<SpotSet>& reached);
Problem explain_event_loop(const Level& level, const std::string& moves);

/// What made a search of `states` states large. `changed` is StateSet::changed_bits().
std::vector<Cause> explain_growth(const Slice& slice, const std::vector<Word>& changed, std::size_t states);

/// The change in the last turn that is most likely to blame: "door 'gate' closes".
std::string blame_last_turn(Machine& machine, const std::string& moves);

/// "door 'pantry'".
std::string name_of(const Instance& instance);
/// "a", "a and b", "a, b, c and 4 more".
std::string some_of(const std::vector<std::string>& names);

}  // namespace waydown::proof
