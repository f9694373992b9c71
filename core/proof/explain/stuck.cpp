#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <utility>

#include "core/proof/explain/explain.hpp"

// Why the player cannot win: from the start, or after one wrong move.
namespace waydown::proof {
namespace {

/// The floor that is joined to a way down and that the player cannot get to.
TileSet floor_beyond(const Cast& cast, const TileSet& reached) {
  TileSet beyond(reached.board());
  std::vector<Tile> waiting;
  const auto spread_to = [&](Tile tile) {
    if (!reached.board().is_floor(tile) || reached.has(tile) || beyond.has(tile)) return;
    beyond.add(tile);
    waiting.push_back(tile);
  };
  for (const Actor& way : cast.actors) {
    if (way.object->type != ObjectType::waydown) continue;
    const Rect area = way.first_area();
    for (int y = area.y; y < area.y + area.h; ++y) {
      for (int x = area.x; x < area.x + area.w; ++x) spread_to({x, y});
    }
  }
  while (!waiting.empty()) {
    const Tile tile = waiting.back();
    waiting.pop_back();
    for (const Tile step : move_steps) spread_to(tile + step);
  }
  return beyond;
}

/// The doors between where the player can go and a way down. Other shut doors are not to blame.
std::string doors_in_the_way(const Cast& cast, const TileSet& reached) {
  const TileSet beyond = floor_beyond(cast, reached);
  std::vector<std::string> names;
  for (const Actor& actor : cast.actors) {
    const Rect area = actor.first_area();
    if (actor.object->type == ObjectType::door && reached.adjoins(area) && !reached.has_any(area) &&
        beyond.has_any(area)) {
      names.push_back(name_of(actor));
    }
  }
  if (names.empty()) return "";
  return fmt::format(" ({} {} shut)", some_of(names), names.size() == 1 ? "stays" : "stay");
}

std::string why_no_win(const Cast& cast, const TileSet& reached) {
  bool any_placed = false;
  std::vector<std::string> triggers;
  for (const Actor& way : cast.actors) {
    if (way.object->type != ObjectType::waydown) continue;
    if (way.placed() && reached.has_any(way.first_area())) return "the way down stays hidden from the player";
    if (way.placed() && way.needs != play::no_color && reached.adjoins(way.first_area())) {
      return "the way down can never open";
    }
    any_placed = any_placed || way.placed();
    for (const Wire& wire : cast.wires_of(way)) {
      if (wire.verb == Verb::trigger) triggers.push_back("'" + wire.reaction->topic + "'");
    }
  }
  if (any_placed) return "the way down can never be reached" + doors_in_the_way(cast, reached);
  if (triggers.empty()) return "there is no way down to step on or trigger";
  return some_of(triggers) + " can never trigger the way down";
}

/// The one turn that lost the level.
class FatalTurn {
 public:
  FatalTurn(Machine& machine, std::string_view moves)
      : slice_(machine.slice()),
        before_(machine.state_after(moves.substr(0, moves.size() - 1))),
        after_(machine.state_after(moves)),
        player_(machine.player_in(after_.data())),
        from_(machine.player_in(before_.data())),
        aim_(from_ + play::step_of(moves.back())) {}

  Tile player() const { return player_; }

  /// The change that is most likely to blame. The slice holds only what can matter to a win.
  std::string cause() const {
    Blame worst;
    for (const Actor& actor : slice_.cast.actors) {
      Blame blame = blame_of(actor);
      if (blame.weight > worst.weight) worst = std::move(blame);
    }
    if (worst.weight == 0) return fmt::format("the player gets to {},{}", player_.x, player_.y);
    return worst.text + (worst.is_indirect ? by_what() : "");
  }

 private:
  struct Blame {
    int weight = 0;
    std::string text;
    bool is_indirect = false;
  };

  int change_of(const Variable& variable) const {
    return variable.read(after_.data()) - variable.read(before_.data());
  }

  Blame blame_of(const Actor& actor) const {
    const std::string name = name_of(actor);
    const bool is_door = actor.object->type == ObjectType::door;
    const bool aimed_at = actor.first_area().contains(aim_);
    const bool opened = is_door ? change_of(actor.on) > 0 : change_of(actor.spent) > 0;
    if (opened && aimed_at && change_of(slice_.pockets[actor.needs].loose) < 0) {
      return {9, fmt::format("the {} key is spent on {}", actor.object->key, name)};
    }
    if (is_door && change_of(actor.on) < 0) return {8, name + " closes", true};
    if (change_of(actor.hidden) > 0) return {7, name + " disappears", true};
    if (change_of(actor.hidden) < 0)
      return {actor.conduct->refuses != nullptr ? 6 : 1, name + " appears", true};
    if (change_of(actor.spent) > 0 && !aimed_at) return {4, name + " is used up", true};
    if (change_of(actor.spent) > 0) return {5, name + " is used up"};
    if (change_of(actor.gone) > 0) return {5, name + " is taken"};
    if (actor.moves && (change_of(actor.x) != 0 || change_of(actor.y) != 0)) {
      return {2, fmt::format("{} gets to {},{} with the player at {},{}", name, actor.x.read(after_.data()),
                             actor.y.read(after_.data()), player_.x, player_.y)};
    }
    if (!actor.moves && change_of(actor.count) != 0) {
      return {3, fmt::format("{} goes to {}", name, actor.count.read(after_.data())), true};
    }
    if (change_of(actor.on) != 0) return {3, name + (is_door ? " opens" : " is flipped"), is_door};
    return {};
  }

  std::string by_what() const {
    for (const Actor& actor : slice_.cast.actors) {
      const Rect area = actor.first_area();
      const bool heard = actor.publishes != play::no_topic || actor.publishes_up != play::no_topic;
      if (heard && area.contains(aim_) && !area.contains(from_) && !actor.moves) {
        return " at the touch of " + name_of(actor);
      }
    }
    return "";
  }

  const Slice& slice_;
  std::vector<Word> before_;
  std::vector<Word> after_;
  Tile player_;
  Tile from_;
  Tile aim_;
};

}  // namespace

Problem explain_softlock(Machine& machine, const Softlock& softlock) {
  const FatalTurn turn(machine, softlock.moves);
  return {.kind = "softlock",
          .message = fmt::format("After {}, {}.", turn.cause(),
                                 why_no_win(machine.slice().cast, softlock.still_open)),
          .at = turn.player(),
          .moves = softlock.moves};
}

Problem explain_unwinnable(const Level& level, const Cast& cast, const TileSet& reached,
                           const Firings& firings) {
  std::vector<std::string> missed;
  for (const Actor& actor : cast.actors) {
    const bool helps = actor.gives != play::no_color || actor.object->type == ObjectType::button;
    if (helps && firings.never_fires(actor)) missed.push_back(name_of(actor));
  }
  for (const Room& room : level.rooms) {
    if (!reached.has_any(room.area)) missed.push_back("room '" + room.id + "'");
  }
  Problem problem{.kind = "unwinnable",
                  .message = fmt::format("No play wins: {}.", why_no_win(cast, reached))};
  if (!missed.empty()) problem.message += fmt::format(" Never reached: {}.", some_of(missed));
  const auto way = std::ranges::find_if(cast.actors, [](const Actor& actor) {
    return actor.object->type == ObjectType::waydown && actor.placed();
  });
  if (way != cast.actors.end()) problem.at = way->first_area().corner();
  return problem;
}

}  // namespace waydown::proof
