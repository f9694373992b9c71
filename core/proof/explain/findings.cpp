#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>

#include "core/base/text.hpp"
#include "core/level/vocabulary.hpp"
#include "core/play/game.hpp"
#include "core/proof/explain/explain.hpp"

namespace waydown::proof {
namespace {

std::optional<Tile> tile_of(const Actor& actor) {
  return actor.placed() ? std::optional(actor.first_area().corner()) : std::nullopt;
}

/// The topics on which it hears this verb, in quotes.
std::vector<std::string> topics_for(const Cast& cast, const Actor& actor, Verb verb) {
  std::vector<std::string> topics;
  for (const Wire& wire : cast.wires_of(actor)) {
    if (wire.verb == verb) topics.push_back("'" + wire.reaction->topic + "'");
  }
  return topics;
}

std::string why_silent(const Cast& cast, const Actor& actor, const Firings& firings) {
  const Object& object = *actor.object;
  const std::vector<std::string> triggers = topics_for(cast, actor, Verb::trigger);
  const std::vector<std::string> shows = topics_for(cast, actor, Verb::show);
  const bool is_counter = object.type == ObjectType::counter;
  if (object.hidden && shows.empty()) return "it is hidden, and nothing shows it";
  if (triggers.empty() && (is_counter || !actor.placed())) return "nothing triggers it";
  if (is_counter) return fmt::format("its tally never reaches {}", object.count);
  if (triggers.empty() && firings.is_out_of_reach(actor)) return "the player can never get to it";
  if (object.hidden) return fmt::format("{} never shows it in time", some_of(shows));
  if (actor.hidden.bits() > 0)
    return fmt::format("{} hides it first", some_of(topics_for(cast, actor, Verb::hide)));
  if (actor.needs != play::no_color) return fmt::format("the player never brings it the {} key", object.key);
  if (!triggers.empty()) return fmt::format("no play publishes {}", some_of(triggers));
  return "the player can never step onto it";
}

}  // namespace

std::string kind_of(const Actor& actor) {
  if (actor.object->type == ObjectType::waydown) return "way down";
  if (actor.object->mode == ButtonMode::toggle) return "lever";
  return std::string(waydown::name_of(actor.object->type));
}

std::string name_of(const Actor& actor) { return fmt::format("{} '{}'", kind_of(actor), actor.object->id); }

std::string some_of(const std::vector<std::string>& names) {
  constexpr std::size_t most_named = 4;
  if (names.size() <= 1) return names.empty() ? "" : names.front();
  const std::size_t listed = std::min(names.size(), most_named) - 1;
  return fmt::format("{} and {}", fmt::join(names.begin(), names.begin() + listed, ", "),
                     names.size() > most_named ? with_commas(names.size() - listed) + " more" : names.back());
}

Problem explain_untaught(const Cast& cast, const Untaught& untaught) {
  const Actor& pupil = cast.actors[untaught.pupil];
  return {.kind = "untaught",
          .object = pupil.object->id,
          .message = fmt::format("The player can touch {} on move {}, before announcer '{}' has taught it.",
                                 name_of(pupil), untaught.moves.size(), pupil.object->taught_by),
          .at = tile_of(pupil),
          .moves = untaught.moves};
}

Problem explain_unreachable(const Cast& cast, const Actor& actor, const Firings& firings) {
  const ObjectType type = actor.object->type;
  const char* deed = type == ObjectType::key || type == ObjectType::treasure ? "takes"
                     : type == ObjectType::chest                             ? "opens"
                                                                             : "fires";
  return {
      .kind = "unreachable",
      .severity = Severity::warning,
      .object = actor.object->id,
      .message = fmt::format("No play {} {}: {}.", deed, name_of(actor), why_silent(cast, actor, firings)),
      .at = tile_of(actor)};
}

/// Play mode's bus knows which event caused which, so the witness is played there.
Problem explain_event_loop(const Level& level, const std::string& moves) {
  Result<play::Game> game = play::Game::start({.levels = {level}});
  game->play(moves);
  const std::string when = moves.empty() ? "The level's start" : fmt::format("Move {}", moves.size());
  return {.kind = "event-loop",
          .message = fmt::format("{} sets off an {}.", when, game->error().value().cause),
          .at = game->outcome().player,
          .moves = moves};
}

}  // namespace waydown::proof
