#include "core/proof/model/machine.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace waydown::proof {
namespace {

bool notices_leaving(const Instance& instance) {
  return instance.on(Hook::left) || instance.on(Hook::pressed_when).effects.uses(Op::player_here);
}

std::vector<std::uint8_t> plain_steps_of(const Tables& tables) {
  const Board& board = tables.model.board;
  std::vector<std::uint8_t> steps(board.size());
  const auto is_simple = [](const Instance* instance) {
    return instance->moves() && !notices_leaving(*instance);
  };
  if (!std::ranges::all_of(tables.unlisted, is_simple)) return steps;
  const auto has_one_apart = [&](Spot here, Spot other, const auto& matters) {
    return std::ranges::any_of(board.fixed_at(here), [&](std::uint32_t index) {
      const Instance& instance = tables.model.instances()[index];
      return tables.slice.on_board[index] != 0 && matters(instance) &&
             !instance.home.contains(board.tile_of(other));
    });
  };
  const auto notices_coming = [&](const Instance& instance) {
    return instance.on(Hook::refuses) || instance.on(Hook::stepped) || notices_leaving(instance) ||
           tables.slice.marks[mark_of(Deed::touched, instance.index)] != 0;
  };
  for (Spot from = 0; from < board.size(); ++from) {
    if (board.spot_at(board.tile_of(from)) != from) continue;
    for (std::size_t step = 0; step < wait_move; ++step) {
      const Spot to = board.next(from, step);
      if (to == no_spot || has_one_apart(to, from, notices_coming) ||
          has_one_apart(from, to, notices_leaving))
        continue;
      steps[from] |= 1U << step;
    }
  }
  return steps;
}

/// It has no state but its place, and its rules change nothing else.
bool can_be_a_twin(const Instance& instance, const Slice& slice) {
  const Variant& variant = *instance.variant;
  const bool is_watched =
      std::ranges::any_of(std::array{Deed::fired, Deed::done, Deed::touched},
                          [&](Deed deed) { return slice.marks[mark_of(deed, instance.index)] != 0; });
  const auto only_moves = [](const Statement& statement) {
    const Op op = statement.term->op;
    return statement.is_in({Hook::stepped, Hook::bumped}) &&
           (op == Op::shove || op == Op::move || op == Op::fire || op == Op::tell);
  };
  return instance.placed() && slice.keeps(slice.model->position_of(instance)) && !is_watched &&
         variant.variable_count == 0 && instance.publishes == play::no_topic &&
         variant.effects.items_read == 0 && !uses_any(variant.effects, {Op::player_health, Op::treasure}) &&
         std::ranges::all_of(slice.model->facts_of(instance).statements, only_moves);
}

}  // namespace

Tables::Tables(Slice made_of)
    : slice(std::move(made_of)), model(*slice.model), listeners(model.compiled.topics.size()) {
  for (const Instance& instance : model.instances()) {
    if (slice.ticks[instance.index]) listeners[play::tick_topic].push_back({&instance, nullptr});
    for (const Wire& wire : model.compiled.wires_of(instance)) {
      if (slice.connected[&wire - model.compiled.wires.data()])
        listeners[wire.topic].push_back({&instance, &wire});
    }
    if (slice.on_board[instance.index] == 0) continue;
    weighs = weighs || instance.variant->is_sensor();
    has_leavers = has_leavers || instance.on(Hook::left);
  }
  for (const std::uint32_t index : model.board.unlisted()) {
    if (slice.on_board[index] != 0) unlisted.push_back(&model.instances()[index]);
  }
  waiting_matters = !listeners[play::tick_topic].empty();
  plain_steps = plain_steps_of(*this);
  worth_trying.assign(model.board.size(), waiting_matters ? 1U << wait_move : 0);
  for (Spot spot = 0; spot < model.board.size(); ++spot) {
    for (std::size_t step = 0; step < wait_move; ++step) {
      if (model.board.next(spot, step) != no_spot) worth_trying[spot] |= 1U << step;
    }
  }
}

Machine::Machine(Slice made_of)
    : tables_(std::move(made_of)),
      board_(tables_.model.board),
      player_mask_(slice().player.mask),
      world_(tables_, {slice().cells.data()}),
      waits_repeat_(!uses_any(model().compiled.effects,
                              {Op::player_x, Op::player_y, Op::player_here, Op::send, Op::carry})),
      start_(words()) {
  for (const Instance* instance : tables_.unlisted) {
    if (instance->moves()) movers_.push_back(slice().cells[model().position_of(*instance)]);
  }
  find_twins();
  world_.store.state = start_.data();
  start_ending_ = world_.begin();
  start_marks_ = marks();
  start_[0] |= world_.spot();
}

void Machine::find_twins() {
  if (movers_.size() < 2 || slice().is_whole) return;
  const Indexes islands = board_.islands();
  // Objects on one tile take their turns in file order, so twins must be on the same side of any other object
  // whose rules could tell whether they have moved yet.
  std::vector<std::map<Spot, std::vector<Cell>>> runs;
  const Variant* last = nullptr;
  for (const Instance& instance : model().instances()) {
    const Spot home = board_.spot_at(instance.home.corner());
    if (home != no_spot && can_be_a_twin(instance, slice())) {
      if (std::exchange(last, instance.variant) != instance.variant) runs.emplace_back();
      runs.back()[islands[home]].push_back(slice().cells[model().position_of(instance)]);
      continue;
    }
    Effects when_touched = instance.on(Hook::stepped).effects;
    when_touched |= instance.on(Hook::bumped).effects;
    if (when_touched.moves() || uses_any(when_touched, {Op::can_move, Op::crate_here, Op::swallow}))
      last = nullptr;
  }
  for (auto& run : runs) {
    for (auto& [island, cells] : run) {
      if (cells.size() > 1) twins_.push_back(std::move(cells));
    }
  }
}

void Machine::sort_each_set_of_twins(Word* state) {
  for (const std::vector<Cell>& twins : twins_) {
    positions_.resize(twins.size());
    for (std::size_t i = 0; i < twins.size(); ++i) positions_[i] = twins[i].read(state);
    if (std::ranges::is_sorted(positions_)) continue;
    std::ranges::sort(positions_);
    for (std::size_t i = 0; i < twins.size(); ++i) twins[i].write(state, positions_[i]);
  }
}

Ending Machine::play_turn(Word* state, std::size_t move) {
  const Spot from = spot_in(state);
  if (move == wait_move && waits_repeat_)
    return repeat_wait(state, from) ? Ending::goes_on : wait_and_remember(state, from);
  world_.store.state = state;
  const Ending ending = world_.turn(from, move);
  state[0] ^= from ^ world_.spot();
  return ending;
}

bool Machine::repeat_wait(Word* state, Spot spot) {
  const KnownWait& known = known_wait_;
  if (!known.valid || (state[0] ^ spot) != known.before[0]) return false;
  for (std::size_t i = 1; i < known.before.size(); ++i) {
    if (state[i] != known.before[i]) return false;
  }
  for (const Spot tried : known.tried) {
    if (tried == spot) return false;
  }
  for (std::size_t i = 1; i < known.after.size(); ++i) state[i] = known.after[i];
  state[0] = known.after[0] ^ spot;
  world_.clear_marks();
  return true;
}

Ending Machine::wait_and_remember(Word* state, Spot spot) {
  KnownWait& known = known_wait_;
  known.before.assign(state, state + words());
  known.before[0] ^= spot;
  world_.store.state = state;
  const Ending ending = world_.turn(spot, wait_move);
  known.valid = ending == Ending::goes_on && marks().empty() && std::ranges::count(world_.tried(), spot) == 0;
  if (!known.valid) return ending;
  known.after.assign(state, state + words());
  known.after[0] ^= spot;
  known.tried = world_.tried();
  return ending;
}

std::vector<Word> Machine::state_after(std::string_view moves) {
  std::vector<Word> state = start_;
  for (const char letter : moves) turn(state.data(), turn_letters.find(letter));
  return state;
}

void Machine::forgive(Word* state) const {
  slice().cells[model().mercy].write(state, 1);
  // Nothing can tell one health from another now, unless a rule asks for it.
  const Level& level = model().compiled.level;
  if (!model().compiled.effects.uses(Op::player_health))
    slice().cells[model().health].write(state, level.health);
}

}  // namespace waydown::proof
