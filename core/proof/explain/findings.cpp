#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

#include "core/base/text.hpp"
#include "core/play/game.hpp"
#include "core/proof/explain/explain.hpp"

namespace waydown::proof {
namespace {

std::optional<Tile> tile_of(const Instance& instance) {
  return instance.placed() ? std::optional(instance.home.corner()) : std::nullopt;
}

const Instance& instance_of(const Model& model, const std::string& id) {
  return *std::ranges::find(model.instances(), id,
                            [](const Instance& each) -> const std::string& { return each.object->id; });
}

/// The topics on which it hears an action that passes the test, in quotes.
template <class Test>
std::vector<std::string> topics_for(const Model& model, const Instance& instance, const Test& test) {
  std::vector<std::string> topics;
  for (const Wire& wire : model.compiled.wires_of(instance)) {
    if (wire.action >= 0 && test(wire.action)) topics.push_back("'" + wire.reaction->topic + "'");
  }
  return topics;
}

/// A number of its own that its firing waits for, as "its tally never reaches 4".
std::optional<std::string> count_not_reached(const Model& model, const Instance& instance) {
  for (const Statement& statement : model.facts_of(instance).statements) {
    for (int slot = first_own_variable; slot < std::ssize(instance.variant->variables); ++slot) {
      const int most = instance.variant->variables[slot].most;
      if (statement.term->op != Op::fire || (statement.depends_on.reads >> slot & 1U) == 0 || most < 1)
        continue;
      if ((model.facts_of(instance).one_way >> slot & 1U) != 0 || statement.hook) continue;
      return fmt::format("its {} never reaches {}", instance.object->type->variables[slot].name, most + 1LL);
    }
  }
  return std::nullopt;
}

std::string why_silent(const Model& model, const Instance& instance, const std::optional<SpotSet>& reached) {
  const Variant& variant = *instance.variant;
  const auto triggers =
      topics_for(model, instance, [&](int action) { return variant.actions[action].effects.uses(Op::fire); });
  const auto shows = topics_for(model, instance, [](int action) { return action == show_action; });
  const auto hides = topics_for(model, instance, [](int action) { return action == hide_action; });
  const bool by_hook =
      std::ranges::any_of(variant.hooks, [](const Program& rules) { return rules.effects.uses(Op::fire); });
  if (instance.object->hidden && shows.empty()) return "it is hidden, and nothing shows it";
  if (triggers.empty() && !by_hook) return "nothing triggers it";
  if (const auto count = by_hook ? std::nullopt : count_not_reached(model, instance)) return *count;
  if (triggers.empty() && reached && !instance.moves() && !variant.is_sensor()) {
    const bool is_bumped = instance.on(Hook::bumped) || variant.effects.sends();
    if (is_bumped ? !reached->adjoins(instance.home) : !reached->has_any(instance.home))
      return "the player can never get to it";
  }
  if (instance.object->hidden) return fmt::format("{} never shows it in time", some_of(shows));
  if (!hides.empty()) return fmt::format("{} hides it first", some_of(hides));
  if (variant.effects.items_read != 0) {
    const ItemId item = model.compiled.operand(instance, std::countr_zero(variant.effects.items_read));
    return fmt::format("the player never brings it the {} key", model.compiled.items[item]);
  }
  if (!triggers.empty()) return fmt::format("no play publishes {}", some_of(triggers));
  return variant.is_sensor() ? "nothing ever weighs it down" : "the player can never step onto it";
}

/// "takes key 'k'".
std::string deed_on(const Instance& instance) {
  const std::string& deed = instance.object->type->deed;
  return fmt::format("{} {}",
                     instance.variant->says_done ? "finishes"
                     : deed.empty()              ? "fires"
                                                 : deed,
                     name_of(instance));
}

}  // namespace

std::string name_of(const Instance& instance) {
  return fmt::format("{} '{}'", instance.object->type->noun, instance.object->id);
}

std::string some_of(const std::vector<std::string>& names) {
  constexpr std::size_t most_named = 4;
  if (names.size() <= 1) return names.empty() ? "" : names.front();
  const std::size_t listed = std::min(names.size(), most_named) - 1;
  return fmt::format("{} and {}", fmt::join(names.begin(), names.begin() + listed, ", "),
                     names.size() > most_named ? with_commas(names.size() - listed) + " more" : names.back());
}

Problem explain_claim(Machine& machine, Claim::Kind kind, const Instance& instance,
                      const std::string& moves) {
  Problem problem{.object = instance.object->id, .at = tile_of(instance)};
  if (kind == Claim::Kind::required) {
    problem.kind = "skippable";
    problem.message = fmt::format("A win of {} never {}, which is required.", count_of(moves.size(), "move"),
                                  deed_on(instance));
  } else if (kind == Claim::Kind::after) {
    problem.kind = "out-of-order";
    problem.message =
        fmt::format("{} {} before {}, which should come first.",
                    moves.empty() ? "The level's start" : fmt::format("Move {}", moves.size()),
                    deed_on(instance), name_of(instance_of(machine.model(), instance.object->after)));
  } else {
    problem.kind = "missable";
    problem.message =
        fmt::format("After {}, {} is lost for good.", blame_last_turn(machine, moves), name_of(instance));
  }
  return problem;
}

Problem explain_untaught(const Machine& machine, const Instance& pupil, const std::string& moves) {
  return {
      .kind = "untaught",
      .object = pupil.object->id,
      .message = fmt::format("The player can touch {} on move {}, before {} has taught it.", name_of(pupil),
                             moves.size(), name_of(instance_of(machine.model(), pupil.object->taught_by))),
      .at = tile_of(pupil)};
}

Problem explain_untaught_mechanic(Machine& machine, const Mechanic& mechanic, const Question& question) {
  const std::string& moves = *question.moves;
  machine.state_after(moves);
  const Mark touch = *std::ranges::find_first_of(machine.marks(), question.goal);
  const Instance& touched = machine.model().instances()[object_of(touch)];
  std::vector<std::string> teachers;
  for (const std::string& id : mechanic.teachers) teachers.push_back("'" + id + "'");
  const std::string lesson = teachers.empty() ? "and no earlier level makes sure of its lesson"
                                              : fmt::format("before its lesson in {}", some_of(teachers));
  return {.kind = "untaught-mechanic",
          .object = touched.object->id,
          .message = fmt::format("The player can meet '{}' at {} on move {}, {}.", mechanic.name,
                                 name_of(touched), moves.size(), lesson),
          .at = tile_of(touched),
          .mechanic = mechanic.name};
}

Problem explain_unused_lesson(const Model& model, const Mechanic& mechanic, const Curriculum& curriculum) {
  const Instance& teacher = instance_of(model, mechanic.teachers.front());
  std::set<std::string_view> used(curriculum.used.begin(), curriculum.used.end());
  for (const Instance& instance : model.instances()) used.insert(mechanic_of(*instance.object));
  const std::string meant = nearest_name(mechanic.name, std::vector(used.begin(), used.end()));
  return {.kind = "unused-lesson",
          .severity = Severity::warning,
          .object = teacher.object->id,
          .message =
              fmt::format("No object has the mechanic '{}', which {} teaches.{}", mechanic.name,
                          name_of(teacher), meant.empty() ? "" : fmt::format(" Did you mean '{}'?", meant)),
          .at = tile_of(teacher),
          .mechanic = mechanic.name};
}

std::optional<Problem> explain_untouched(const Instance& pupil) {
  const Object& object = *pupil.object;
  if (object.hidden && pupil.variable(hidden_variable) == no_variable) return std::nullopt;
  Problem problem{.kind = "untouched-pupil",
                  .severity = Severity::warning,
                  .object = object.id,
                  .message = fmt::format("No play touches {}, so its lesson from '{}' checks nothing{}.",
                                         name_of(pupil), object.taught_by,
                                         object.type->can_fire ? "; use 'after' to claim the order" : ""),
                  .at = tile_of(pupil)};
  if (object.type->can_fire && object.after.empty() && object.taught_by != object.id) {
    problem.fix = {"Claim that it comes after " + object.taught_by, [id = object.id](Level& level) {
                     for (std::size_t i = 0; i < level.objects.size(); ++i) {
                       if (level.objects[i].id != id) continue;
                       Object& changed = level.objects.edit(i);
                       changed.after = std::exchange(changed.taught_by, {});
                     }
                   }};
  }
  return problem;
}

Problem explain_unreachable(const Model& model, const Instance& instance,
                            const std::optional<SpotSet>& reached) {
  return {.kind = "unreachable",
          .severity = Severity::warning,
          .object = instance.object->id,
          .message = fmt::format("No play {}: {}.", deed_on(instance), why_silent(model, instance, reached)),
          .at = tile_of(instance)};
}

/// Play mode's bus knows which event caused which, so the witness is played there.
Problem explain_event_loop(const Level& level, const std::string& moves) {
  Result<play::Game> game = play::Game::start({.levels = {level}});
  game->play(moves);
  const std::string when = moves.empty() ? "The level's start" : fmt::format("Move {}", moves.size());
  return {.kind = "event-loop",
          .message = fmt::format("{} sets off an {}.", when, game->error().value().cause),
          .at = game->outcome().player};
}

}  // namespace waydown::proof
