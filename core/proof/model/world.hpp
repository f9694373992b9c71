#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "core/play/rules/turn.hpp"
#include "core/proof/model/slice.hpp"

namespace waydown::proof {

enum class Ending : std::uint8_t { goes_on, won, lost, event_loop };

/// Who in a slice hears what, and stands where.
struct Tables {
  struct Listener {
    const Instance* instance;
    const Wire* wire;  ///< null for Hook::ticked
  };

  explicit Tables(Slice made_of);

  /// Whether the move is a step on which no rule runs, unless something that moves is in the way.
  bool is_plain(Spot spot, std::size_t move) const {
    return !waiting_matters && (plain_steps[spot] >> move & 1U) != 0;
  }
  /// A step into a wall is the same turn as a wait, and a wait does nothing unless something hears the tick.
  bool is_worth_trying(Spot spot, std::size_t move) const { return (worth_trying[spot] >> move & 1U) != 0; }

  Slice slice;
  const Model& model;
  std::vector<std::vector<Listener>> listeners;  ///< by topic
  std::vector<const Instance*> unlisted;         ///< of those on the board
  std::vector<std::uint8_t> plain_steps;         ///< by spot, a bit for each, leaving the tick aside
  std::vector<std::uint8_t> worth_trying;        ///< by spot, a bit for each move
  bool waiting_matters = false;
  bool weighs = false;
  bool has_leavers = false;
};

/// Runs the rules of core/play on a slice, with flat tables in place of the bus. `Store` holds the variables:
///
///   int get(VariableId);  void set(VariableId, int);  bool is(VariableId, int)
///   bool is_at(const Instance&, VariableId position, int packed_tile)
template <class Store>
class World {
 public:
  static constexpr bool speaks = false;

  World(const Tables& tables, Store store)
      : store(std::move(store)), tables_(tables), slice_(tables.slice), model_(tables.model) {}

  Ending begin() {
    reset(model_.board.start());
    play::begin_level(*this);
    return end();
  }
  Ending turn(Spot from, std::size_t move) {
    reset(from);
    play::take_turn(*this, move_directions[move]);
    return end();
  }

  Spot spot() const { return spot_; }
  /// Of the last turn.
  const Marks& marks() const { return marks_; }
  /// Where objects tried to move in the last turn, and so looked whether the player was there.
  const std::vector<Spot>& tried() const { return tried_; }
  void clear_marks() { marks_.clear(); }
  /// A measure of the time that the last turn took.
  std::size_t effort() const {
    return 4 + deliveries_ + tables_.unlisted.size() * tables_.unlisted.size() / 4;
  }

  Store store;

  // For the rules.

  const play::CompiledLevel& compiled() const { return model_.compiled; }
  int get(VariableId variable) { return store.get(variable); }
  void set(VariableId variable, int value) { store.set(variable, value); }
  Tile place_of(const Instance& self) { return model_.unpacked(store.get(model_.position_of(self))); }
  void place(const Instance& self, Tile tile) { store.set(model_.position_of(self), model_.packed(tile)); }
  Tile player() const { return player_; }
  bool is_floor(const Instance& /*self*/, Tile tile) {
    const Spot spot = model_.board.spot_at(tile);
    if (spot != no_spot) tried_.push_back(spot);
    return spot != no_spot;
  }

  bool has_obstacle(const Instance& self, Tile tile) {
    return any_at(
        tile, [](const Instance& other) { return static_cast<bool>(other.on(Hook::obstacle)); },
        [&](const Instance& other) { return play::is_obstacle(*this, other, self.variant->heavy); });
  }
  bool has_load(const Instance& /*self*/, Tile tile) {
    return any_at(tile, is_heavy, [&](const Instance& other) { return play::is_load(*this, other); });
  }
  void swallow(const Instance& self, Tile tile) {
    for_each_at(tile, is_heavy, [&](const Instance& other) {
      if (&other != &self) play::be_swallowed(*this, other);
    });
  }

  int count(const Instance& /*self*/, ItemId item) {
    const int kept = store.get(model_.kept_of(item));
    return kept + store.get(model_.loose_of(item));
  }
  void give(const Instance& /*self*/, ItemId item, bool kept) {
    const VariableId pocket = kept ? model_.kept_of(item) : model_.loose_of(item);
    store.set(pocket, kept ? 1 : std::min(store.get(pocket) + 1, model_.variables[pocket].most));
  }
  void spend(const Instance& /*self*/, ItemId item) {
    const VariableId loose = model_.loose_of(item);
    if (store.get(loose) > 0 && store.get(model_.kept_of(item)) == 0) store.set(loose, store.get(loose) - 1);
  }
  int treasure(const Instance& /*self*/) { return store.get(model_.treasure); }
  void add_treasure(const Instance& self, int amount) {
    const int most = model_.variables[model_.treasure].most;
    store.set(model_.treasure, std::clamp(arithmetic(Op::add, treasure(self), amount), 0, most));
  }
  int health(const Instance& /*self*/) { return store.get(model_.health); }
  void add_health(const Instance& self, int amount) {
    const int most = compiled().level.health;
    // An object that asks for the health may be aiming to kill, whatever is left, so its blows always count.
    const bool forgivable = amount < 0 && -amount < most && !self.variant->effects.uses(Op::player_health);
    if (amount == 0 || (forgivable && store.get(model_.mercy) != 0)) return;
    store.set(model_.health, play::health_after(health(self), amount, most));
  }

  void fired(const Instance& self) { mark(mark_of(Deed::fired, self.index)); }
  void done(const Instance& self) { mark(mark_of(Deed::done, self.index)); }
  void publish(const Instance& /*self*/, TopicId topic) { announce(topic); }
  void win(const Instance& /*self*/) { won_ = true; }
  void send(const Instance& /*self*/, Tile tile, Direction way) {
    if (!sent_) sent_ = {.to = tile, .way = way};
  }
  void disturb(const Instance& /*self*/, Tile tile) { disturb(tile); }
  void removed(const Instance& /*self*/) {}

  // For a turn.

  void place_player(Tile tile) {
    player_ = tile;
    spot_ = model_.board.spot_at(tile);
  }
  bool is_floor(Tile tile) const { return model_.board.spot_at(tile) != no_spot; }

  bool is_refused(const play::Move& move) {
    met_.clear();
    for_each_at(move.to, is_touchable, [&](const Instance& other) {
      if (play::meets(*this, other, move)) met_.push_back(&other);
    });
    if (met_.size() > 1) std::ranges::sort(met_);
    refusers_.clear();
    for (const Instance* other : met_) {
      if (other->on(Hook::refuses) && play::refuses(*this, *other, move)) refusers_.push_back(other);
    }
    return !refusers_.empty();
  }
  void bump(const play::Move& move) { touch(refusers_, Hook::bumped, move); }
  void step(const play::Move& move) {
    if (tables_.has_leavers) {
      const auto leaves = [](const Instance& other) { return static_cast<bool>(other.on(Hook::left)); };
      for (const Instance* other : all_at(move.from, leaves)) play::be_left(*this, *other, move);
    }
    touch(met_, Hook::stepped, move);
  }
  void greet_at(Tile tile) {
    for (const Instance* other : all_at(tile, is_touchable)) play::greet(*this, *other);
  }

  void announce(TopicId topic) {
    if (!tables_.listeners[topic].empty()) queue_.push_back(topic);
  }
  void drain() {
    if (!queue_.empty()) deliver_all();
  }
  std::optional<play::Move> take_send() { return sent_ ? std::exchange(sent_, std::nullopt) : std::nullopt; }
  void disturb(Tile tile) {
    if (tables_.weighs && (disturbed_.empty() || disturbed_.back() != tile)) disturbed_.push_back(tile);
  }
  std::vector<play::Shifted> weigh() {
    std::vector<play::Shifted> shifts;
    const auto is_weighed = [this](const Instance& other) {
      return other.variant->is_sensor() && slice_.keeps(other.variable(down_variable));
    };
    for (const Tile tile : disturbed_) {
      for_each_at(tile, is_weighed, [&](const Instance& sensor) {
        const play::Shift how = play::weigh(*this, sensor);
        if (how != play::Shift::none) shifts.push_back({how, sensor.index});
      });
    }
    disturbed_.clear();
    return shifts;
  }
  void shift(const play::Shifted& shifted) {
    play::shift(*this, model_.instances()[shifted.sensor], shifted.how);
  }

  bool is_won() const { return won_; }
  bool is_dead() { return store.is(model_.health, 0); }
  void lose() { lost_ = true; }
  bool is_looping() const { return looping_; }
  void note_loop() { looping_ = true; }

 private:
  static constexpr auto is_heavy = [](const Instance& other) { return other.variant->heavy; };
  static constexpr auto is_touchable = [](const Instance& other) { return other.variant->touchable; };

  void reset(Spot spot) {
    spot_ = spot;
    player_ = model_.board.tile_of(spot);
    won_ = lost_ = looping_ = false;
    deliveries_ = 0;
    sent_.reset();
    disturbed_.clear();
    queue_.clear();
    marks_.clear();
    tried_.clear();
  }

  Ending end() {
    if (looping_) {
      marks_.assign(1, loop_mark);
      return Ending::event_loop;
    }
    if (won_) marks_.push_back(win_mark);
    return won_ ? Ending::won : lost_ ? Ending::lost : Ending::goes_on;
  }

  void mark(Mark mark) {
    if (slice_.marks[mark] != 0) marks_.push_back(mark);
  }

  /// `wanted` comes before the question where an object is, since that may cost a fork. In no fixed order.
  template <class Wanted, class Test>
  bool any_at(Tile tile, const Wanted& wanted, const Test& test) {
    const auto passes = [&](const Instance& other) {
      return slice_.on_board[other.index] != 0 && wanted(other);
    };
    const Spot spot = model_.board.spot_at(tile);
    if (spot == no_spot) {
      return std::ranges::any_of(model_.instances(), [&](const Instance& other) {
        return other.placed() && passes(other) && covers(other, tile) && test(other);
      });
    }
    for (const std::uint32_t index : model_.board.fixed_at(spot)) {
      if (const Instance& other = model_.instances()[index]; passes(other) && test(other)) return true;
    }
    for (const Instance* other : tables_.unlisted) {
      if (wanted(*other) && covers(*other, tile) && test(*other)) return true;
    }
    return false;
  }

  template <class Wanted, class Visit>
  void for_each_at(Tile tile, const Wanted& wanted, const Visit& visit) {
    any_at(tile, wanted, [&](const Instance& other) { return visit(other), false; });
  }

  template <class Wanted>
  const std::vector<const Instance*>& all_at(Tile tile, const Wanted& wanted) {
    found_.clear();
    for_each_at(tile, wanted, [this](const Instance& other) { found_.push_back(&other); });
    std::ranges::sort(found_);
    return found_;
  }

  bool covers(const Instance& instance, Tile tile) {
    const VariableId position = model_.position_of(instance);
    if (position == no_variable) return instance.home.contains(tile);
    return store.is_at(instance, position, model_.packed(tile));
  }

  void touch(const std::vector<const Instance*>& instances, Hook hook, const play::Move& move) {
    for (const Instance* instance : instances) {
      mark(mark_of(Deed::touched, instance->index));
      play::run_hook(*this, *instance, hook, move.way);
    }
  }

  void deliver_all() {
    // A slice of a level that cannot loop makes other deliveries than the level does, so they prove nothing.
    const std::size_t most = model_.may_loop ? play::max_deliveries : SIZE_MAX;
    // The queue grows while it is read.
    for (std::size_t next = 0; next < queue_.size() && deliveries_ <= most; ++next) {
      for (const auto& [instance, wire] : tables_.listeners[queue_[next]]) {
        if (wire == nullptr) {
          play::run_hook(*this, *instance, Hook::ticked);
        } else if (play::is_listening(*this, *instance, *wire)) {
          ++deliveries_;
          play::hear(*this, *instance, *wire);
        }
      }
    }
    queue_.clear();
    looping_ = deliveries_ > most;
  }

  const Tables& tables_;
  const Slice& slice_;
  const Model& model_;
  Tile player_;
  Spot spot_ = 0;
  bool won_ = false;
  bool lost_ = false;
  bool looping_ = false;
  std::size_t deliveries_ = 0;
  std::optional<play::Move> sent_;
  std::vector<Tile> disturbed_;
  std::vector<TopicId> queue_;
  Marks marks_;
  std::vector<Spot> tried_;
  // In file order.
  std::vector<const Instance*> met_;
  std::vector<const Instance*> refusers_;
  std::vector<const Instance*> found_;
};

}  // namespace waydown::proof
