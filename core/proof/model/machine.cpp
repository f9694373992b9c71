#include "core/proof/model/machine.hpp"

#include <algorithm>
#include <utility>

#include "core/play/rules/key_ring.hpp"
#include "core/play/rules/turn.hpp"

namespace waydown::proof {

Machine::Machine(const Wiring& wiring, const Board& board, Slice slice)
    : board_(board),
      slice_(std::move(slice)),
      player_x_(Variable::up_to(board.bounds().w - 1, slice_.cast.start.x)),
      player_y_(Variable::up_to(board.bounds().h - 1, slice_.cast.start.y)),
      // A slice of a level that cannot loop makes other deliveries than the level does, so they prove
      // nothing.
      most_deliveries_(wiring.may_loop ? play::max_deliveries : SIZE_MAX),
      roles_(slice_.cast.actors.size()),
      listeners_(slice_.cast.topics.size()),
      fired_(slice_.cast.actors.size()) {
  play::Packer packer;
  packer.place(player_x_);
  packer.place(player_y_);
  slice_.cast.pack(packer);
  for (Slice::Pocket& pocket : slice_.pockets) {
    packer.place(pocket.loose);
    packer.place(pocket.kept);
  }
  words_ = packer.words();

  for (std::size_t i = 0; i < roles_.size(); ++i) roles_[i] = slice_.needs[i] == Need::nothing ? 0 : in_slice;
  if (slice_.watches_lessons) {
    for (const Wiring::Lesson& lesson : wiring.lessons) {
      roles_[lesson.teacher] |= teacher;
      for (const std::uint32_t index : lesson.pupils) roles_[index] |= pupil;
    }
  }
  for (const std::uint32_t index : board.unlisted()) {
    if (roles_[index] != 0) unlisted_.push_back(&slice_.cast.actors[index]);
  }
  list_listeners();
}

void Machine::list_listeners() {
  const Cast& cast = slice_.cast;
  for (const Actor& actor : cast.actors) {
    if (actor.moves) listeners_[play::tick_topic].push_back({&actor, nullptr});
    for (const Wire& wire : cast.wires_of(actor)) {
      if (slice_.connected[&wire - cast.wires.data()]) listeners_[wire.topic].push_back({&actor, &wire});
    }
  }
}

void Machine::start_turn(Word* state) {
  use_state(state);
  player_ = player_in(state);
  ending_ = Ending::goes_on;
  deliveries_ = 0;
  taught_.clear();
  touched_.clear();
}

Ending Machine::begin(Word* state) {
  std::fill_n(state, words_, 0);
  start_turn(state);
  play::begin_level(*this);
  return ending_;
}

// A search spends nearly all its time here, so the whole turn is compiled as one piece.
[[gnu::flatten]] Ending Machine::turn(Word* state, Tile step) {
  start_turn(state);
  play::take_turn(*this, step);
  return ending_;
}

std::vector<Word> Machine::state_after(std::string_view moves) {
  std::vector<Word> state(words_);
  begin(state.data());
  for (const char letter : moves) turn(state.data(), play::step_of(letter));
  return state;
}

void Machine::place_player(Tile tile) {
  player_ = tile;
  set(player_x_, tile.x);
  set(player_y_, tile.y);
}

bool Machine::is_refused(Tile from, Tile to) {
  met_.clear();
  for (const std::uint32_t index : board_.fixed_at(to)) {
    const Actor& actor = slice_.cast.actors[index];
    if (roles_[index] != 0 && play::meets(*this, actor, from)) met_.push_back(&actor);
  }
  meet_unlisted(from, to);
  bool refused = false;
  for (const Actor* actor : met_) refused = refused || play::refuses_player(*this, *actor);
  if (refused)
    std::erase_if(met_, [this](const Actor* actor) { return !play::refuses_player(*this, *actor); });
  return refused;
}

void Machine::meet_unlisted(Tile from, Tile to) {
  for (const Actor* actor : unlisted_) {
    if (area_of(*actor).contains(to) && play::meets(*this, *actor, from)) {
      met_.insert(std::ranges::lower_bound(met_, actor), actor);
    }
  }
}

void Machine::touch(const Actor& actor, play::Conduct::Act act) {
  if ((roles_[actor.index] & pupil) != 0) touched_.push_back(actor.index);
  if (act != nullptr) act(*this, actor);
}

void Machine::step(Tile /*from*/, Tile /*to*/) {
  for (const Actor* actor : met_) touch(*actor, actor->conduct->stepped);
}

void Machine::bump(Tile /*from*/, Tile /*to*/) {
  for (const Actor* actor : met_) touch(*actor, actor->conduct->bumped);
}

void Machine::greet_at(Tile tile) {
  for (const Actor& actor : slice_.cast.actors) {
    if (roles_[actor.index] != 0 && area_of(actor).contains(tile)) play::greet(*this, actor);
  }
}

void Machine::deliver_all() {
  // The queue grows while it is read.
  for (std::size_t next = 0; next < queue_.size() && deliveries_ <= most_deliveries_; ++next) {
    for (const Listener& listener : listeners_[queue_[next]]) {
      if (listener.wire == nullptr) {
        listener.actor->conduct->ticked(*this, *listener.actor);
      } else if (play::is_listening(*this, *listener.actor, *listener.wire)) {
        ++deliveries_;
        play::hear(*this, *listener.actor, *listener.wire);
      }
    }
  }
  queue_.clear();
  if (deliveries_ > most_deliveries_) ending_ = Ending::event_loop;
}

bool Machine::has_room(const Actor& /*monster*/, Tile tile) {
  if (tile == player_ || !board_.is_floor(tile)) return false;
  for (const std::uint32_t index : board_.fixed_at(tile)) {
    if (play::stops_monster(*this, slice_.cast.actors[index])) return false;
  }
  for (const Actor* actor : unlisted_) {
    if (area_of(*actor).contains(tile) && play::stops_monster(*this, *actor)) return false;
  }
  return true;
}

void Machine::fire(const Actor& actor) {
  fired_[actor.index] = 1;
  if ((roles_[actor.index] & teacher) != 0) taught_.push_back(actor.index);
  announce(actor.publishes);
}

bool Machine::player_holds(const Actor& /*asker*/, ColorId color) {
  return is(slice_.pockets[color].loose) || is(slice_.pockets[color].kept);
}

void Machine::give_key(const Actor& /*actor*/, ColorId color, bool kept) {
  const Slice::Pocket& pocket = slice_.pockets[color];
  play::KeyRing ring{get(pocket.loose), get(pocket.kept)};
  ring.add(kept);
  set(pocket.loose, ring.loose);
  set(pocket.kept, std::min(ring.kept, 1));  // A second kept key opens nothing more.
}

void Machine::spend_key(const Actor& /*actor*/, ColorId color) {
  const Slice::Pocket& pocket = slice_.pockets[color];
  play::KeyRing ring{get(pocket.loose), get(pocket.kept)};
  ring.spend();
  set(pocket.loose, ring.loose);
}

}  // namespace waydown::proof
