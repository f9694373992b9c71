#include "core/proof/commands/summary.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <tuple>
#include <utility>

namespace waydown::proof {
namespace {

/// Lists a room's states, and merges those that are branching bisimilar: whatever the rest of the level can
/// see happen from one, it can see from the other, after moves that it cannot see.
class Summariser {
 public:
  Summariser(Commands& commands, Indexes positions, const Indexes& room, Allowance& allowance)
      : commands_(commands), allowance_(allowance), place_(commands.regions), hub_(room.front()) {
    summary_.variable = static_cast<std::uint32_t>(commands.sizes.size());
    summary_.positions = std::move(positions);
    for (const Region region : room) place_[region] = summary_.places++;
    std::size_t keys = summary_.places;
    for (const std::uint32_t variable : summary_.positions) {
      summary_.sizes.push_back(commands.sizes[variable]);
      if (keys > allowance.left() / commands.sizes[variable]) throw GaveUp();
      keys *= commands.sizes[variable];
    }
    summary_.values.assign(keys, UINT32_MAX);
    for (std::uint32_t spot = 0; spot < commands.region_of.size(); ++spot) {
      const Region region = commands.region_of[spot];
      if (region == no_region || place_[region] == 0) continue;
      if (summary_.place_of.empty()) summary_.first_spot = spot;
      summary_.place_of.resize(spot - summary_.first_spot);
      summary_.place_of.push_back(place_[region]);
    }
    allowance.spend(summary_.place_of.size() / 16);
  }

  Summary run() {
    take_commands();
    list_states();
    find_classes();
    put_back_commands();
    return std::move(summary_);
  }

 private:
  /// What the rest of the level sees of a command. Label 0 is that of the silent ones.
  using Label = std::tuple<Region, Region, Clauses>;
  struct Move {
    std::uint32_t label = 0;
    std::uint32_t place = 0;  ///< where it leads
    Clauses local;            ///< with `variable` as an index into the positions
    Indexes origins;
  };
  /// A label, and the state, cycle or class that it leads to.
  using Arrow = std::pair<std::uint32_t, std::uint32_t>;

  Region seen_as(Region region) const {
    return region < Command::first_probe && place_[region] != 0 ? hub_ : region;
  }

  void take_commands() {
    std::map<Label, std::uint32_t> numbers = {{{hub_, hub_, {}}, 0}};
    labels_ = {numbers.begin()->first};
    moves_from_.resize(summary_.places);
    std::vector<Command> others;
    for (Command& command : commands_.list) {
      Move move{.place = place_[command.is_probe() ? command.from : command.to]};
      Clauses rest;
      for (const Clause clause : command.clauses) {
        const auto index =
            std::ranges::find(summary_.positions, clause.variable) - summary_.positions.begin();
        const bool local = index < std::ssize(summary_.positions);
        (local ? move.local : rest)
            .push_back({local ? static_cast<std::uint32_t>(index) : clause.variable, clause.relation});
      }
      if (move.local.empty() && move.place == 0 && place_[command.from] == 0) {
        others.push_back(std::move(command));
        continue;
      }
      const Label label{seen_as(command.from), seen_as(command.to), std::move(rest)};
      move.label = numbers.try_emplace(label, labels_.size()).first->second;
      if (move.label == labels_.size()) labels_.push_back(label);
      move.origins = std::move(command.origins);
      moves_from_[place_[command.from]].push_back(static_cast<std::uint32_t>(moves_.size()));
      moves_.push_back(std::move(move));
    }
    commands_.list = std::move(others);
  }

  /// Until find_classes() ends, `summary_.values` holds the states' numbers.
  std::uint32_t number_of(std::uint32_t place, const std::vector<Value>& values) {
    const std::size_t key = summary_.key_of(place, values);
    if (summary_.values[key] == UINT32_MAX) {
      summary_.values[key] = static_cast<std::uint32_t>(keys_.size());
      keys_.push_back(key);
    }
    return summary_.values[key];
  }

  template <class Visit>
  void apply(const Move& move, std::size_t next, std::vector<Value>& values, const Visit& visit) {
    if (next == move.local.size()) return visit(number_of(move.place, values));
    Value& value = values[move.local[next].variable];
    const Value before = value;
    const std::vector<Transition>& all = commands_.relations[move.local[next].relation];
    for (auto t = std::ranges::lower_bound(all, before, {}, &Transition::from);
         t != all.end() && t->from == before; ++t) {
      value = t->to;
      apply(move, next + 1, values, visit);
    }
    value = before;
  }

  template <class Visit>
  void for_each_move(std::uint32_t state, const Visit& visit) {
    std::size_t key = keys_[state];
    for (std::size_t i = scratch_.size(); i-- > 0; key /= summary_.sizes[i])
      scratch_[i] = key % summary_.sizes[i];
    allowance_.spend(moves_from_[key].size() / 16 + 1);
    for (const std::uint32_t move : moves_from_[key]) {
      apply(moves_[move], 0, scratch_, [&](std::uint32_t to) { visit(move, to); });
    }
  }

  void list_states() {
    scratch_.assign(summary_.positions.size(), 0);
    number_of(place_[commands_.start], scratch_);
    Indexes first = {0};
    Indexes targets;
    for (std::uint32_t state = 0; state < keys_.size(); ++state) {
      for_each_move(state, [&](std::uint32_t move, std::uint32_t to) {
        if (moves_[move].label == 0) targets.push_back(to);
      });
      first.push_back(static_cast<std::uint32_t>(targets.size()));
    }
    cycle_ = strong_components(first, targets);
    arrows_.resize(std::ranges::max(cycle_) + 1);
    class_.resize(arrows_.size());
    for (std::uint32_t state = 0; state < keys_.size(); ++state) {
      class_[cycle_[state]] = keys_[state] < summary_.values.size() / summary_.places ? 0 : 1;
      for_each_move(state, [&](std::uint32_t move, std::uint32_t to) {
        if (moves_[move].label != 0 || cycle_[to] != cycle_[state])
          arrows_[cycle_[state]].emplace_back(move, cycle_[to]);
      });
    }
    for (std::vector<Arrow>& arrows : arrows_) sort_unique(arrows);
  }

  /// Splits classes by what their members can do. Silent moves lead to lower cycles, which are done first.
  void find_classes() {
    for (std::size_t count = 0;;) {
      std::map<std::pair<std::uint32_t, std::vector<Arrow>>, std::uint32_t> numbers;
      std::vector<const std::vector<Arrow>*> can_do(arrows_.size());
      Indexes split(arrows_.size());
      for (std::uint32_t cycle = 0; cycle < arrows_.size(); ++cycle) {
        std::vector<Arrow> own;
        for (const auto& [move, to] : arrows_[cycle]) {
          if (moves_[move].label == 0 && class_[to] == class_[cycle]) {
            own.insert(own.end(), can_do[to]->begin(), can_do[to]->end());
          } else {
            own.emplace_back(moves_[move].label, class_[to]);
          }
        }
        allowance_.spend(1 + own.size() / 16);
        sort_unique(own);
        const auto entry = numbers.try_emplace({class_[cycle], std::move(own)}, numbers.size()).first;
        can_do[cycle] = &entry->first.second;
        split[cycle] = entry->second;
      }
      class_ = std::move(split);
      if (std::exchange(count, numbers.size()) == numbers.size()) break;
    }
    const Value first = class_[cycle_[0]];
    for (Value& value : class_) value = value == first ? 0 : value == 0 ? first : value;
    for (const std::size_t key : keys_) summary_.values[key] = class_[cycle_[summary_.values[key]]];
  }

  void put_back_commands() {
    commands_.sizes.push_back(std::ranges::max(class_) + 1);
    std::map<std::uint32_t, std::vector<Transition>> by_move;
    for (std::uint32_t cycle = 0; cycle < arrows_.size(); ++cycle) {
      for (const auto& [move, to] : arrows_[cycle]) {
        if (moves_[move].label != 0 || class_[cycle] != class_[to])
          by_move[move].push_back({class_[cycle], class_[to]});
      }
    }
    for (auto& [move, transitions] : by_move) {
      auto [from, to, clauses] = labels_[moves_[move].label];
      clauses.push_back({summary_.variable, commands_.relations.add(std::move(transitions))});
      commands_.list.push_back({from, to, std::move(clauses), moves_[move].origins});
    }
    for (Region& region : commands_.region_of) {
      if (region != no_region) region = seen_as(region);
    }
    commands_.start = seen_as(commands_.start);
  }

  Commands& commands_;
  Allowance& allowance_;
  Summary summary_;
  Indexes place_;  ///< by region
  Region hub_;     ///< the region that stands for the room
  std::vector<Label> labels_;
  std::vector<Move> moves_;
  std::vector<Indexes> moves_from_;  ///< by place
  std::vector<std::size_t> keys_;    ///< by state
  std::vector<Value> scratch_;
  Indexes cycle_;                           ///< by state: its component under silent moves
  std::vector<std::vector<Arrow>> arrows_;  ///< by cycle, with moves in place of labels
  Indexes class_;                           ///< by cycle
};

/// The variables that only the commands in, into and out of a room have, as far as a table can hold them.
Indexes variables_of_room(const Commands& commands, Region hub, std::uint32_t summary,
                          std::uint32_t candidates, std::size_t most_keys) {
  std::vector<bool> inside(commands.sizes.size());
  std::vector<bool> outside(commands.sizes.size());
  for (const Command& command : commands.list) {
    for (const Clause clause : command.clauses)
      (command.from == hub || command.to == hub ? inside : outside)[clause.variable] = true;
  }
  Indexes variables = {summary};
  std::size_t keys = std::size_t{2} * commands.sizes[summary];
  for (std::uint32_t variable = 0; variable < candidates; ++variable) {
    if (!inside[variable] || outside[variable] || commands.sizes[variable] > most_keys / keys) continue;
    variables.push_back(variable);
    keys *= commands.sizes[variable];
  }
  return variables;
}

}  // namespace

std::size_t Summary::key_of(std::uint32_t place, std::span<const Value> position_values) const {
  std::size_t key = place;
  for (std::size_t i = 0; i < sizes.size(); ++i) key = key * sizes[i] + position_values[i];
  return key;
}

std::vector<Summary> summarise_rooms(Commands& commands, const Indexes& positions, std::uint32_t candidates,
                                     Allowance& allowance) {
  struct Room {
    Indexes positions;
    Indexes regions;
  };
  std::vector<Room> rooms;
  for (const std::uint32_t variable : positions) {
    // A thing's room is where the player can be only if the thing is not: a walk there asks where it is.
    Room room{{variable}, {}};
    for (const Command& command : commands.list) {
      const bool asks = std::ranges::count(command.clauses, variable, &Clause::variable) > 0;
      if (asks && !command.is_probe() && command.from != command.to) room.regions.push_back(command.to);
    }
    if (room.regions.empty()) continue;
    sort_unique(room.regions);
    std::erase_if(rooms, [&](const Room& other) {
      if (!has_any(other.regions, room.regions)) return false;
      room.positions.insert(room.positions.end(), other.positions.begin(), other.positions.end());
      room.regions.insert(room.regions.end(), other.regions.begin(), other.regions.end());
      sort_unique(room.regions);
      return true;
    });
    rooms.push_back(std::move(room));
  }
  std::vector<Summary> summaries;
  for (Room& room : rooms) {
    summaries.push_back(Summariser(commands, std::move(room.positions), room.regions, allowance).run());
  }
  // What is left of a room is small enough to be summarised again, with its monsters, plates and counters.
  for (std::size_t index = 0; index < rooms.size(); ++index) {
    const Region hub = rooms[index].regions.front();
    const std::size_t most_keys = std::min(std::size_t{1} << 20, allowance.left() / 4);
    Indexes variables = variables_of_room(commands, hub, summaries[index].variable, candidates, most_keys);
    if (variables.size() > 1)
      summaries.push_back(Summariser(commands, std::move(variables), {hub}, allowance).run());
  }
  return summaries;
}

}  // namespace waydown::proof
