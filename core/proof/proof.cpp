#include "core/proof/proof.hpp"

#include <algorithm>
#include <array>
#include <new>
#include <utility>

#include "core/level/validate.hpp"
#include "core/proof/report.hpp"

namespace waydown::proof {
namespace {

/// The level with its wanderers calm is only a hint, so its plays get a share of the budget for shortening.
constexpr std::size_t calm_share = 10;

Proof prove_model(const Model& model, const Options& options, Budget& budget) {
  const Agenda agenda(model, options);
  Decider decider(model, Wanderers::real, agenda.questions, options, budget);
  const auto report = [&] {
    Proof proof = report_of(agenda, decider, options, budget.stop());
    const bool is_unknown =
        !proof.complete() && proof.stop != Stop::event_loop && proof.stop != Stop::earlier_level;
    if (is_unknown && decider.calm() != nullptr) {
      if (!options.quick) decider.calm()->shorten(budget.most_states() / calm_share);
      proof.without_monsters.push_back(report_of(agenda, *decider.calm(), options, budget.stop()));
    }
    return proof;
  };
  decider.decide();
  if (options.quick || std::ranges::none_of(decider.questions(), &Question::could_be_shorter))
    return report();
  if (options.on_verdict) options.on_verdict(report());
  decider.shorten(budget.most_states() + 1);
  return report();
}

Outlook follow_play(Decider& decider, std::string_view letters) {
  Machine& machine = decider.machine();
  std::string moves;
  std::vector<std::size_t> letters_used = {0};
  std::vector<Word> state = machine.start();
  Ending ending = machine.start_ending();
  for (std::size_t i = 0; i < letters.size() && ending == Ending::goes_on; ++i) {
    if (turn_letters.find(letters[i]) == std::string_view::npos) continue;
    ending = machine.turn(state.data(), turn_letters.find(letters[i]));
    moves += letters[i];
    letters_used.push_back(i + 1);
  }
  if (ending == Ending::won) return {.known = true};
  // Hope never comes back, so the turn that ends it can be found by halving.
  std::size_t hopeful_below = 0;
  std::size_t hopeless_from = moves.size() + (ending == Ending::goes_on ? 1 : 0);
  while (hopeful_below < hopeless_from) {
    const std::string_view part = std::string_view(moves).substr(0, (hopeful_below + hopeless_from) / 2);
    const std::optional<bool> hopeful = decider.is_hopeful_after(part, machine.state_after(part).data());
    if (!hopeful) return {};
    (*hopeful ? hopeful_below : hopeless_from) = part.size() + (*hopeful ? 1 : 0);
  }
  if (hopeless_from > moves.size()) return {.known = true};
  return {true, letters_used[hopeless_from]};
}

}  // namespace

Proof prove(const Level& level, const Options& options) {
  Proof failed{.stop = Stop::out_of_memory, .unknown = "The search ran out of memory."};
  try {
    failed.mechanics = mechanics_of(level, options.curriculum);
    if (!validation_errors(level).empty())
      return {.stop = Stop::invalid_level, .mechanics = failed.mechanics};
    Budget budget(options);
    return prove_model(Model(level, budget), options, budget);
  } catch (const FloorTooLarge&) {
    failed.causes = {
        {.text = "the floor alone is that large", .advice = "Split the level, or allow more memory."}};
    failed.unknown = "The search ran out of memory before it began: the floor alone is that large.";
    return failed;
  } catch (const std::bad_alloc&) {
    return failed;
  }
}

Outlook outlook_of(const Level& level, std::string_view moves, const Options& options) {
  return outlooks_of(level, std::array{std::string(moves)}, options).front();
}

std::vector<Outlook> outlooks_of(const Level& level, std::span<const std::string> plays,
                                 const Options& options) {
  std::vector<Outlook> outlooks(plays.size());
  try {
    if (!validation_errors(level).empty()) return outlooks;
    Budget budget(options);
    const Model model(level, budget);
    Questions questions = {{.goal = {win_mark}},
                           {.goal = {loop_mark}, .was_asked = false, .answer = Question::Answer::no},
                           {.kind = Question::Kind::stuck, .goal = {win_mark}}};
    Decider decider(model, Wanderers::real, std::move(questions), options, budget);
    decider.decide();
    for (std::size_t i = 0; i < plays.size(); ++i) outlooks[i] = follow_play(decider, plays[i]);
    return outlooks;
  } catch (const std::bad_alloc&) {
    return outlooks;
  }
}

}  // namespace waydown::proof
