#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>
#include <string_view>
#include <utility>

#include "core/proof/explain/explain.hpp"

// Why the player cannot win: from the start, or after one wrong move.
namespace waydown::proof {
namespace {

bool can_win(const Instance& instance) { return instance.variant->effects.uses(Op::win); }

/// The floor from which a way leads to a win, doors aside, and that the player cannot get to.
SpotSet floor_beyond(const Model& model, const SpotSet& reached) {
  const Board& board = model.board;
  SpotSet beyond(board);
  Indexes waiting;
  const auto spread_to = [&](Spot spot) {
    if (spot == no_spot || reached.has(spot) || beyond.has(spot)) return;
    beyond.add(spot);
    waiting.push_back(spot);
  };
  std::multimap<Spot, Spot> sent_from;
  for (const Instance& instance : model.instances()) {
    for (std::uint64_t fields = instance.variant->effects.destinations; fields != 0; fields &= fields - 1) {
      const Instance& target = model.instances()[model.compiled.operand(instance, std::countr_zero(fields))];
      sent_from.emplace(board.spot_at(target.home.corner()), board.spot_at(instance.home.corner()));
    }
    const Rect area = can_win(instance) ? instance.home : Rect{0, 0, 0, 0};
    for (int y = area.y; y < area.y + area.h; ++y) {
      for (int x = area.x; x < area.x + area.w; ++x) spread_to(board.spot_at({x, y}));
    }
  }
  while (!waiting.empty()) {
    const Spot spot = waiting.back();
    waiting.pop_back();
    for (std::size_t step = 0; step < wait_move; ++step) spread_to(board.next(spot, step));
    for (auto [entry, end] = sent_from.equal_range(spot); entry != end; ++entry) spread_to(entry->second);
  }
  return beyond;
}

/// What stands between where the player can go and a win. Other shut doors are not to blame.
std::string things_in_the_way(const Model& model, const SpotSet& reached) {
  const SpotSet beyond = floor_beyond(model, reached);
  std::vector<std::string> names;
  bool all_could_open = true;
  for (const Instance& instance : model.instances()) {
    const Rect area = instance.home;
    if (!instance.on(Hook::refuses) || instance.moves() || can_win(instance)) continue;
    if (!reached.adjoins(area) || reached.has_any(area) || !beyond.has_any(area)) continue;
    names.push_back(name_of(instance));
    const Type& type = *instance.object->type;
    all_could_open = all_could_open && type.rules(Hook::refuses).body.uses(Op::variable);
  }
  if (names.empty()) return "";
  if (all_could_open)
    return fmt::format(" ({} {} shut)", some_of(names), names.size() == 1 ? "stays" : "stay");
  return fmt::format(" ({} {} the way)", some_of(names), names.size() == 1 ? "bars" : "bar");
}

std::string why_no_win(const Model& model, const std::optional<SpotSet>& reached) {
  const Instance* placed = nullptr;
  std::string by_topic;
  for (const Instance& way : model.instances()) {
    if (!can_win(way)) continue;
    const std::string& noun = way.object->type->noun;
    if (way.placed() && reached && reached->has_any(way.home)) {
      return fmt::format("the {} {}", noun,
                         way.object->hidden || way.variable(hidden_variable) != no_variable
                             ? "stays hidden from the player"
                             : "never lets the player win");
    }
    if (way.on(Hook::refuses) && reached && reached->adjoins(way.home))
      return fmt::format("the {} can never open", noun);
    if (way.placed()) placed = &way;
    std::vector<std::string> topics;
    for (const Wire& wire : model.compiled.wires_of(way)) {
      if (wire.action >= 0 && way.variant->actions[wire.action].effects.uses(Op::win))
        topics.push_back("'" + wire.reaction->topic + "'");
    }
    if (!topics.empty()) by_topic = fmt::format("{} can never trigger the {}", some_of(topics), noun);
  }
  if (placed == nullptr) return by_topic.empty() ? "there is no way down to step on or trigger" : by_topic;
  return fmt::format("the {} can never be reached{}", placed->object->type->noun,
                     reached ? things_in_the_way(model, *reached) : "");
}

/// The one turn that lost the level. The slice holds only what can matter.
class FatalTurn {
 public:
  FatalTurn(Machine& machine, std::string_view moves)
      : slice_(machine.slice()),
        model_(machine.model()),
        before_(machine.state_after(moves.substr(0, moves.size() - 1))),
        after_(machine.state_after(moves)),
        player_(model_.board.tile_of(machine.spot_in(after_.data()))),
        from_(model_.board.tile_of(machine.spot_in(before_.data()))),
        aim_(from_ + play::step_of(moves.back())) {}

  std::string cause() const {
    Blame worst;
    for (const Instance& instance : model_.instances()) {
      Blame blame = blame_of(instance);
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

  int change_of(VariableId variable) const {
    if (!slice_.keeps(variable)) return 0;
    return slice_.cells[variable].read(after_.data()) - slice_.cells[variable].read(before_.data());
  }
  bool is_aimed_at(const Instance& instance) const {
    return !instance.moves() && instance.home.contains(aim_) && !instance.home.contains(from_);
  }

  Blame blame_of(const Instance& instance) const {
    const Effects& effects = instance.variant->effects;
    const bool aimed_at = is_aimed_at(instance);
    for (std::uint64_t fields = aimed_at ? effects.items_spent : 0; fields != 0; fields &= fields - 1) {
      const ItemId item = model_.compiled.operand(instance, std::countr_zero(fields));
      if (change_of(model_.loose_of(item)) >= 0) continue;
      return {10, fmt::format("the {} key is spent on {}", model_.compiled.items[item], name_of(instance))};
    }
    if (aimed_at && effects.uses(Op::spend_treasure) && change_of(model_.treasure) < 0)
      return {10, "treasure is spent on " + name_of(instance)};
    Blame worst = blame_of_move(instance);
    for (int slot = 0; slot < std::ssize(instance.variant->variables); ++slot) {
      const int change = change_of(instance.variable(slot));
      if (change == 0) continue;
      Blame blame = blame_of_change(instance, slot, change > 0);
      blame.text = name_of(instance) + " " + blame.text;
      blame.is_indirect = !aimed_at;
      if (blame.weight > worst.weight) worst = std::move(blame);
    }
    return worst;
  }

  Blame blame_of_move(const Instance& instance) const {
    if (change_of(model_.position_of(instance)) != 0) {
      const Tile to = model_.unpacked(slice_.cells[model_.position_of(instance)].read(after_.data()));
      if (!wanders(instance)) return {8, fmt::format("{} is pushed to {},{}", name_of(instance), to.x, to.y)};
      return {2, fmt::format("{} gets to {},{} with the player at {},{}", name_of(instance), to.x, to.y,
                             player_.x, player_.y)};
    }
    const bool is_one_way =
        instance.on(Hook::refuses).effects.uses(Op::step) || instance.on(Hook::stepped).effects.sends();
    return is_one_way && is_aimed_at(instance) && player_ != from_
               ? Blame{3, "the player takes " + name_of(instance)}
               : Blame{};
  }

  Blame blame_of_change(const Instance& instance, int slot, bool rose) const {
    const bool blocks = static_cast<bool>(instance.on(Hook::refuses));
    if (slot == hidden_variable) return rose ? Blame{7, "disappears"} : Blame{blocks ? 6 : 1, "appears"};
    if (slot == gone_variable) return {5, blocks ? "is gone" : "is taken"};
    if (slot == down_variable) return {1, rose ? "goes down" : "goes up"};
    if (wanders(instance)) return {};
    const VariableDefinition& definition = instance.object->type->variables[slot];
    const std::string& word = rose ? definition.rises : definition.falls;
    const int now = slice_.cells[instance.variable(slot)].read(after_.data());
    if ((instance.on(Hook::refuses).effects.reads >> slot & 1U) != 0)
      return {rose ? 4 : 9, word.empty() ? "changes" : word};
    if (instance.variant->variables[slot].most > 1) return {3, fmt::format("goes to {}", now)};
    const bool for_good = (model_.facts_of(instance).one_way >> slot & 1U) != 0;
    return for_good ? Blame{is_aimed_at(instance) ? 5 : 4, "is used up"} : Blame{3, "is flipped"};
  }

  std::string by_what() const {
    for (const Instance& instance : model_.instances()) {
      const bool heard = instance.publishes != play::no_topic || instance.variant->effects.topics != 0;
      if (heard && is_aimed_at(instance)) return " at the touch of " + name_of(instance);
    }
    return "";
  }

  const Slice& slice_;
  const Model& model_;
  std::vector<Word> before_;
  std::vector<Word> after_;
  Tile player_;
  Tile from_;
  Tile aim_;
};

}  // namespace

std::string blame_last_turn(Machine& machine, const std::string& moves) {
  return moves.empty() ? "the level's start" : FatalTurn(machine, moves).cause();
}

Problem explain_softlock(Machine& machine, const std::string& moves,
                         const std::optional<SpotSet>& still_open) {
  return {.kind = "softlock",
          .message = fmt::format("After {}, {}.", blame_last_turn(machine, moves),
                                 why_no_win(machine.model(), still_open)),
          .at = machine.board().tile_of(machine.spot_in(machine.state_after(moves).data()))};
}

Problem explain_unwinnable(const Model& model, const std::optional<SpotSet>& reached, const Indexes& silent) {
  std::vector<std::string> missed;
  for (const std::uint32_t index : silent) {
    const Instance& instance = model.instances()[index];
    const bool works_something =
        instance.placed() && !instance.variant->greets && instance.publishes != play::no_topic;
    if (instance.variant->effects.items_given != 0 || works_something) missed.push_back(name_of(instance));
  }
  for (const Room& room : model.compiled.level.rooms) {
    if (reached && !reached->has_any(room.area)) missed.push_back("room '" + room.id + "'");
  }
  Problem problem{.kind = "unwinnable",
                  .message = fmt::format("No play wins: {}.", why_no_win(model, reached))};
  if (model.compiled.effects.uses(Op::hurt))
    problem.message.insert(problem.message.size() - 1, ", at least not alive");
  if (!missed.empty()) problem.message += fmt::format(" Never reached: {}.", some_of(missed));
  const auto way = std::ranges::find_if(model.instances(),
                                        [](const Instance& each) { return can_win(each) && each.placed(); });
  if (way != model.instances().end()) problem.at = way->home.corner();
  return problem;
}

}  // namespace waydown::proof
