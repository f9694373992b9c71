#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/proof/commands/planner.hpp"
#include "core/proof/commands/summary.hpp"
#include "core/proof/commands/translation.hpp"
#include "core/proof/search/walker.hpp"

namespace waydown::proof {

/// The diagram method: it learns a slice's commands, reduces them, and finds all their states at once.
/// Any member may throw GaveUp, after which only the const ones are of use.
class DiagramProof {
 public:
  /// `asked` are indexes of questions that the slice shows, and that the level's start leaves open.
  DiagramProof(Slice slice, const Questions& questions, const Indexes& asked, Budget& budget,
               std::size_t units);

  Machine& machine() { return machine_; }
  double states() { return space_->diagram().count(space_->reachable()); }
  bool can_reach(std::uint32_t question) const { return space_->can_reach(question); }
  bool can_get_stuck(std::uint32_t question) { return stuck_states(question) != empty_set; }
  /// A short play that shows a question whose answer is yes. Not for Wanderers::anywhere.
  std::optional<std::string> play_for(std::uint32_t question);

  /// Makes is_stuck() ready for a question and for states of a slice, which must show the question.
  void prepare(std::uint32_t question, const Slice& slice);
  bool is_stuck(std::uint32_t question, const Slice& slice, const Word* state) const;

  /// These may hold a few spots that no play reaches, where only a variable that was dropped bars the way.
  SpotSet reached() { return spots_in(space_->reachable(), machine_.spot_in(machine_.start().data())); }
  SpotSet spots_open_from(const Slice& slice, const Word* state);
  /// The moves, from spots, that lead to a stuck state from one that is not.
  Indexes no_return(std::uint32_t question);

 private:
  Set stuck_states(std::uint32_t question);
  /// By layer, with 0 for each flag and for what the slice forgets. Empty for a state that no command
  /// reaches.
  std::vector<Value> layers_of(const Slice& slice, const Word* state) const;
  Value summary_value(const Summary& summary, const Slice& slice, const Word* state) const;
  Pattern pattern_of(const Waypoint& place) const;
  Walker::Judge judge_for(const Waypoint& from, const Waypoint* to, bool stays_in_region) const;
  SpotSet spots_in(Set set, Spot first);

  const Questions& questions_;
  Budget& budget_;
  Allowance allowance_;
  Machine machine_;
  std::vector<Domain> domains_;
  std::vector<bool> crowded_;
  std::map<Marks, std::uint32_t> flags_;
  std::vector<Arrival> arrivals_;
  std::uint32_t first_summary_ = 0;  ///< its variable
  std::vector<Summary> all_summaries_;
  std::vector<std::reference_wrapper<const Summary>> summaries_;  ///< those whose variable has a layer
  Indexes kept_;                                                  ///< the model's variables that have a layer
  std::optional<StateSpace> space_;
  std::optional<Planner> planner_;
  std::map<std::uint32_t, Set> stuck_;
  std::map<std::pair<std::uint32_t, const Slice*>, Set> prepared_;
};

}  // namespace waydown::proof
