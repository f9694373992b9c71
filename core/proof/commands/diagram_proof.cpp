#include "core/proof/commands/diagram_proof.hpp"

#include <algorithm>
#include <utility>

namespace waydown::proof {

DiagramProof::DiagramProof(Slice slice, const Questions& questions, const Indexes& asked, Budget& budget,
                           std::size_t units)
    : questions_(questions), budget_(budget), allowance_(budget, units), machine_(std::move(slice)) {
  Outcomes outcomes = learn_outcomes(machine_, allowance_);
  Translation made(machine_, outcomes, questions, asked, allowance_);
  domains_ = std::move(outcomes.domains);
  crowded_ = std::move(outcomes.crowded);
  outcomes = {};
  flags_ = std::move(made.flags);
  arrivals_ = std::move(made.arrivals);

  reduce(made.commands, allowance_);
  Indexes positions;
  for (const Instance* instance : machine_.tables().unlisted) {
    if (instance->moves()) positions.push_back(machine_.model().position_of(*instance));
  }
  first_summary_ = static_cast<std::uint32_t>(made.commands.sizes.size());
  all_summaries_ = summarise_rooms(made.commands, positions, machine_.model().mercy, allowance_);
  if (!all_summaries_.empty()) reduce(made.commands, allowance_);
  space_.emplace(std::move(made.commands), machine_.model().mercy, allowance_);

  const Indexes& layer_of = space_->layers().of_variable;
  for (const Summary& summary : all_summaries_) {
    if (layer_of[summary.variable] != 0) summaries_.emplace_back(summary);
  }
  for (VariableId variable = 0; variable < domains_.size(); ++variable) {
    if (layer_of[variable] != 0) kept_.push_back(variable);
  }
}

Set DiagramProof::stuck_states(std::uint32_t question) {
  if (const auto known = stuck_.find(question); known != stuck_.end()) return known->second;
  const Marks& avoid = questions_[question].avoid;
  const Set in_question =
      avoid.empty() ? space_->reachable() : space_->where_unchanged(flags_.at(avoid), space_->reachable());
  Set hopeful = space_->hopeful_states(question);
  // Where a rule asks for the health, getting hurt may be the way on.
  if (machine_.model().compiled.effects.uses(Op::player_health)) {
    hopeful = space_->leading_to(
        space_->diagram().unite(hopeful, space_->goal_states(question, space_->reachable())));
  }
  const Set stuck = space_->diagram().subtract(in_question, hopeful);
  return stuck_[question] = stuck;
}

Value DiagramProof::summary_value(const Summary& summary, const Slice& slice, const Word* state) const {
  std::size_t key = summary.place_at(slice.player.read(state));
  for (std::size_t i = 0; i < summary.positions.size(); ++i) {
    const VariableId position = summary.positions[i];
    const Value value = position >= first_summary_
                            ? summary_value(all_summaries_[position - first_summary_], slice, state)
                            : domains_[position].find(slice.cells[position].read(state));
    if (value == Domain::absent) return value;
    key = key * summary.sizes[i] + value;
  }
  return summary.values[key];
}

std::vector<Value> DiagramProof::layers_of(const Slice& slice, const Word* state) const {
  const Layers& layers = space_->layers();
  const Region region = space_->commands().region_of[slice.player.read(state)];
  if (region == no_region) return {};
  std::vector<Value> values(layers.sizes.size());
  values[layers.of_region[region]] = 1;
  for (const VariableId variable : kept_) {
    if (slice.keeps(variable))
      values[layers.of_variable[variable]] = domains_[variable].find(slice.cells[variable].read(state));
  }
  for (const Summary& summary : summaries_)
    values[layers.of_variable[summary.variable]] = summary_value(summary, slice, state);
  if (std::ranges::count(values, Domain::absent) > 0) return {};
  return values;
}

void DiagramProof::prepare(std::uint32_t question, const Slice& slice) {
  if (prepared_.contains({question, &slice})) return;
  const Layers& layers = space_->layers();
  std::vector<bool> unknown(layers.sizes.size());
  for (const auto& [marks, flag] : flags_) unknown[layers.of_variable[flag]] = true;
  for (const VariableId variable : kept_) unknown[layers.of_variable[variable]] = !slice.keeps(variable);
  // What is not known of such a state must be what the question does not depend on.
  const auto is_known = [&](VariableId position) {
    return position >= first_summary_ || slice.keeps(position);
  };
  for (const Summary& summary : all_summaries_) {
    if (!std::ranges::all_of(summary.positions, is_known)) throw GaveUp();
  }
  const Set stuck = space_->diagram().zeroed(stuck_states(question), unknown);
  prepared_[{question, &slice}] = stuck;
}

bool DiagramProof::is_stuck(std::uint32_t question, const Slice& slice, const Word* state) const {
  const std::vector<Value> values = layers_of(slice, state);
  return !values.empty() && space_->diagram().contains(prepared_.at({question, &slice}), values);
}

Pattern DiagramProof::pattern_of(const Waypoint& place) const {
  Pattern pattern(machine_.words());
  for (const VariableId variable : kept_) {
    const Value value = place.values[space_->layers().of_variable[variable]];
    pattern.add(machine_.slice().cells[variable], domains_[variable].numbers[value]);
  }
  return pattern;
}

/// For a leg with no change on the way. With no `to`, only the question's goal ends it.
Walker::Judge DiagramProof::judge_for(const Waypoint& from, const Waypoint* to, bool stays_in_region) const {
  return [this, &from, to, stays_in_region, before = pattern_of(from),
          after = pattern_of(to != nullptr ? *to : from)](const Word* state) {
    const Region region = space_->commands().region_of[machine_.spot_in(state)];
    const auto rooms_fit = [&](const Waypoint& place) {
      return std::ranges::all_of(summaries_, [&](const Summary& summary) {
        return summary_value(summary, machine_.slice(), state) ==
               place.values[space_->layers().of_variable[summary.variable]];
      });
    };
    if (to != nullptr && region == to->region && after.fits(state) && rooms_fit(*to))
      return Walker::Progress::arrived;
    if (!before.fits(state)) return Walker::Progress::astray;
    const bool strays = stays_in_region && (region != from.region || !rooms_fit(from));
    return strays ? Walker::Progress::astray : Walker::Progress::on_the_way;
  };
}

std::optional<std::string> DiagramProof::play_for(std::uint32_t index) {
  const Question& question = questions_[index];
  const bool is_reach = question.kind == Question::Kind::reach;
  if (!planner_) planner_.emplace(*space_);
  const std::vector<Waypoint> way =
      planner_->plan(is_reach ? space_->goal_states(index, space_->reachable()) : stuck_states(index));
  Walker walker(machine_, question, budget_);
  // A leg goes straight to the next change of a variable. If that finds no way, it follows the plan region by
  // region.
  for (std::size_t done = 0, next = 1; next < way.size(); ++next) {
    const bool last = next + 1 == way.size();
    const auto changes = [&](VariableId v) {
      return way[next].values[space_->layers().of_variable[v]] !=
             way[done].values[space_->layers().of_variable[v]];
    };
    if (!last && std::ranges::none_of(kept_, changes)) continue;
    const bool straight = walker.go(judge_for(way[done], &way[next], false), Walker::Patience::walk);
    for (; done < next; ++done) {
      if (!straight && !walker.insist(judge_for(way[done], &way[done + 1], true))) return std::nullopt;
    }
  }
  if (is_reach && !walker.insist(judge_for(way.back(), nullptr, true))) return std::nullopt;
  return walker.moves();
}

SpotSet DiagramProof::spots_open_from(const Slice& slice, const Word* state) {
  const std::vector<Value> values = layers_of(slice, state);
  if (values.empty()) return reached();
  return spots_in(space_->following(space_->diagram().single(values)), slice.player.read(state));
}

SpotSet DiagramProof::spots_in(Set set, Spot first) {
  const Board& board = machine_.board();
  const SetIndex index(space_->diagram(), set);
  SpotSet spots(board);
  std::vector<bool> seen(board.size());
  Indexes waiting;
  const auto stand_on = [&](Spot spot) {
    spots.add(spot);
    if (!seen[spot]) waiting.push_back(spot);
    seen[spot] = true;
  };
  for (stand_on(first); !waiting.empty();) {
    const Spot from = waiting.back();
    waiting.pop_back();
    for (std::size_t step = 0; step < wait_move; ++step) {
      if (machine_.tables().is_plain(from, step) && !crowded_[board.next(from, step)])
        stand_on(board.next(from, step));
    }
    const Region region = space_->commands().region_of[from];
    if (region == no_region) continue;
    for (const Arrival& arrival : std::ranges::equal_range(arrivals_, from, {}, &Arrival::from)) {
      if (seen[arrival.to] || !index.enables(space_->event_of(Command{region, region, arrival.guard})))
        continue;
      spots.add(arrival.to);
      if (arrival.goes_on) stand_on(arrival.to);
    }
  }
  return spots;
}

Indexes DiagramProof::no_return(std::uint32_t question) {
  const SetIndex hopeful(space_->diagram(),
                         space_->diagram().subtract(space_->reachable(), stuck_states(question)));
  Indexes moves;
  for (const Command& command : space_->commands().list) {
    if (command.is_probe() || !hopeful.is_left_by(space_->event_of(command))) continue;
    moves.insert(moves.end(), command.origins.begin(), command.origins.end());
  }
  sort_unique(moves);
  return moves;
}

}  // namespace waydown::proof
