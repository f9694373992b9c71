#include "core/proof/search/walker.hpp"

#include <algorithm>

#include "core/proof/search/state_set.hpp"

namespace waydown::proof {

void Pattern::add(const Cell& cell, int value) {
  mask[cell.word] |= Word{cell.mask} << cell.shift;
  cell.write(bits.data(), value);
}

Walker::Walker(Machine& machine, const Question& question, Budget& budget)
    : machine_(machine), question_(question), budget_(budget), state_(machine.start()) {}

bool Walker::go(const Judge& judge, Patience patience) {
  if (has_met_goal_ || judge(state()) == Progress::arrived) return true;
  const std::size_t most_states = machine_.tables().waiting_matters ? 200'000 : 2'000'000;
  const std::size_t words = machine_.words();
  const std::size_t room = std::min(most_states, budget_.free_bytes() / (words * sizeof(Word) + 16));
  const auto most_visits = static_cast<std::uint32_t>(patience);
  std::vector<Word> states = state_;
  Indexes came_by = {Edge::none};
  std::optional<StateSet> seen;
  if (most_visits > 1) seen.emplace(words, room + move_count);
  visits_.assign(machine_.board().size(), 0);
  std::vector<Word> next(words);
  for (std::uint32_t from = 0; from < came_by.size() && came_by.size() < room && budget_.work(words);
       ++from) {
    const Spot spot = machine_.spot_in(&states[from * words]);
    for (std::size_t move = 0; move < move_count; ++move) {
      if (!machine_.is_worth_trying(spot, move)) continue;
      copy_state(&states[from * words], next.data(), words);
      const Ending ending = machine_.turn(next.data(), move);
      has_met_goal_ = question_.kind == Question::Kind::reach && question_.is_met_by(machine_.marks());
      if (!has_met_goal_ && (ending != Ending::goes_on || has_any(machine_.marks(), question_.avoid)))
        continue;
      const Progress progress = has_met_goal_ ? Progress::arrived : judge(next.data());
      if (progress == Progress::arrived) {
        std::string leg(1, turn_letters[move]);
        for (; from != 0; from = Edge::from(came_by[from])) leg += turn_letters[Edge::move(came_by[from])];
        moves_.append(leg.rbegin(), leg.rend());
        state_ = next;
        return true;
      }
      std::uint32_t& visits = visits_[machine_.spot_in(next.data())];
      if (progress == Progress::astray || visits == most_visits) continue;
      if (const std::size_t known = seen ? seen->size() : 0; seen && seen->add(next.data()) != known)
        continue;
      ++visits;
      states.insert(states.end(), next.begin(), next.end());
      came_by.push_back(Edge::of(from, move));
    }
  }
  return false;
}

bool Walker::insist(const Judge& judge) {
  return go(judge, Patience::walk) || go(judge, Patience::dodge) || go(judge, Patience::puzzle);
}

std::optional<std::string> part_that_shows(Machine& machine, const Question& question,
                                           std::string_view moves) {
  std::vector<Word> state = machine.start();
  for (std::size_t i = 0; i < moves.size(); ++i) {
    const Ending ending = machine.turn(state.data(), turn_letters.find(moves[i]));
    if (question.is_met_by(machine.marks())) return std::string(moves.substr(0, i + 1));
    if (ending != Ending::goes_on || has_any(machine.marks(), question.avoid)) break;
  }
  return std::nullopt;
}

std::optional<std::string> carry_over(Machine& calm, Machine& real, const Question& question,
                                      std::string_view moves, Budget& budget) {
  const bool is_reach = question.kind == Question::Kind::reach;
  if (auto same = is_reach ? part_that_shows(real, question, moves) : std::nullopt) return same;
  const auto pattern_of = [&](const Word* state) {
    Pattern pattern(real.words());
    for (std::size_t variable = 0; variable < real.slice().cells.size(); ++variable) {
      const Cell& cell = calm.slice().cells[variable];
      if (cell.mask != 0) pattern.add(real.slice().cells[variable], cell.read(state));
    }
    return pattern;
  };
  Walker walker(real, question, budget);
  std::vector<Word> state = calm.start();
  Pattern before = pattern_of(state.data());
  for (std::size_t i = 0; i < moves.size(); ++i) {
    const Spot from = calm.spot_in(state.data());
    calm.turn(state.data(), turn_letters.find(moves[i]));
    const Spot to = calm.spot_in(state.data());
    const Pattern after = pattern_of(state.data());
    const bool last = i + 1 == moves.size();
    if (!last && after.bits == before.bits) continue;
    const auto judge = [&](const Word* now) {
      // What was bumped may have walked off, so the tile counts only after a step.
      const bool there = real.spot_in(now) == to || from == to;
      if (there && after.fits(now) && !(last && is_reach)) return Walker::Progress::arrived;
      return before.fits(now) ? Walker::Progress::on_the_way : Walker::Progress::astray;
    };
    if (!walker.insist(judge)) return std::nullopt;
    before = after;
  }
  if (is_reach && !walker.has_met_goal()) return std::nullopt;
  return walker.moves();
}

}  // namespace waydown::proof
