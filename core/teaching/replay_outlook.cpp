#include "core/teaching/replay_outlook.hpp"

#include <fmt/format.h>

namespace waydown::teaching {

ReplayOutlook replay_outlook(play::Setup setup, std::string_view moves, const std::function<bool()>& go_on) {
  play::Game game = play::Game::start(std::move(setup)).value();
  std::size_t level_began = 0;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    const std::size_t level = game.outcome().level;
    game.move(moves[i]);
    if (game.outcome().level != level) level_began = i + 1;
  }
  if (game.outcome().won) return {{.known = true}};
  ReplayOutlook made;
  // A proof is of a game that cleans up rightly.
  const bool provable =
      game.setup().teardown == play::Teardown::scoped || game.outcome().level == game.setup().first_level;
  if (provable) {
    proof::Options options{.max_states = 300'000, .max_bytes = std::size_t{256} << 20};
    if (go_on) options.go_on = [&](std::size_t) { return go_on(); };
    made.outlook = proof::outlook_of(game.level(), moves.substr(level_began), options);
  }
  std::optional<std::size_t>& after = made.outlook.hopeless_after;
  const bool from_the_start = after == 0U;
  if (after) *after += level_began;
  if (game.outcome().lost) {
    made.trouble = "the player dies";
  } else if (provable && !made.outlook.known) {
    made.trouble = "it is not known whether the level can still be won";
  } else if (after) {
    made.trouble = from_the_start ? "the level cannot be won at all"
                                  : fmt::format("the level cannot be won after move {}", *after);
  }
  return made;
}

}  // namespace waydown::teaching
