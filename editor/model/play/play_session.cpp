#include "editor/model/play/play_session.hpp"

#include <algorithm>

namespace waydown::editor {
namespace {

constexpr double moves_a_second = 5;
/// A frame after a long rest must not play a burst of moves.
constexpr double longest_step = 0.25;

struct RecordedGame {
  Recorder recorder;
  play::Game game;
};

/// Room for any sane turn. An event loop's million deliveries would hold up the window, so their tail is
/// dropped.
std::size_t bytes_for_a_turn(const play::Setup& setup) {
  std::size_t bytes = std::size_t{4} << 20;
  for (const Level& level : setup.levels) bytes += level.objects.size() * 4096;
  return bytes;
}

Result<RecordedGame> start_recorded(play::Setup setup) {
  // With no clock, the same moves give the same trace, which is what lets a branch keep its beginning.
  const Recorder recorder =
      Recorder::in_memory({.app = "Waydown", .clock = false, .memory_limit = bytes_for_a_turn(setup)});
  setup.recorder = recorder;
  return play::Game::start(std::move(setup)).map([&](play::Game&& game) {
    return RecordedGame{recorder, std::move(game)};
  });
}

}  // namespace

Result<> PlaySession::start(PlayPlan plan) {
  if (Result<> begun = begin(plan.setup); !begun) return begun;
  plan_ = std::move(plan);
  moves_ = plan_.moves;
  watching_ = !moves_.empty();
  ran_before_break_ = watching_;
  running_ = watching_ && !break_;
  moves_due_ = -1;
  return {};
}

Result<> PlaySession::begin(const play::Setup& setup) {
  Result<RecordedGame> fresh = start_recorded(setup);
  if (!fresh) return fail(fresh.error());
  past_.reset();
  live_ = std::move(fresh->game);
  recorder_ = fresh->recorder;
  moments_.clear();
  ++branch_;
  debugger_.reset("play");
  note_moment();
  return {};
}

void PlaySession::note_moment() {
  debugger_.feed(recorder_->take());
  moments_.push_back({debugger_.trace().size(), live_->outcome().level, live_->outcome().turns});
  std::optional<BreakpointHit> hit = debugger_.take_hit();
  follow_cursor();
  break_ = std::move(hit);
  if (break_) ran_before_break_ = std::exchange(running_, false);
}

void PlaySession::advance() {
  debugger_.seek(debugger_.trace().size());
  past_.reset();
  live_->move(moves_[made()]);
  note_moment();
}

void PlaySession::drop_future() {
  if (position_ == made()) return;
  // This setup has started before, so it starts again.
  RecordedGame fresh = start_recorded(plan_.setup).value();
  fresh.game.play(std::string_view(moves_).substr(0, position_));
  past_.reset();
  live_ = std::move(fresh.game);
  recorder_ = fresh.recorder;
  moments_.resize(position_ + 1);
  ++branch_;
  debugger_.branch(recorder_->take());
  debugger_.seek(debugger_.trace().size());
  follow_cursor();
}

std::size_t PlaySession::position_at_cursor() const {
  if (debugger_.at_end()) return made();
  const trace::Cursor cursor = debugger_.cursor();
  const auto moment = std::ranges::lower_bound(moments_, cursor, {}, &Moment::cursor);
  const auto position = static_cast<std::size_t>(moment - moments_.begin());
  if (position == 0 || moment->level == moments_[position - 1].level) return position;
  const auto opened_by_now = [&](const trace::Scope& scope) {
    return scope.opened >= moments_[position - 1].cursor && scope.opened < cursor;
  };
  return std::ranges::any_of(debugger_.trace().scopes, opened_by_now) ? position : position - 1;
}

void PlaySession::follow_cursor() {
  followed_ = debugger_.cursor();
  const std::size_t wanted = position_at_cursor();
  if (wanted == made()) {
    past_.reset();
  } else {
    if (!past_ || wanted < position_) {
      past_ = play::Game::start(plan_.setup).value();
      position_ = 0;
    }
    past_->play(std::string_view(moves_).substr(position_, wanted - position_));
  }
  position_ = wanted;
}

void PlaySession::update(double seconds) {
  if (!started()) return;
  if (debugger_.cursor() != followed_) {
    break_.reset();
    running_ = false;
    follow_cursor();
  }
  if (!running_) return;
  moves_due_ += std::min(seconds, longest_step) * speed * moves_a_second;
  for (; running_ && moves_due_ >= 1 && !finished(); --moves_due_) advance();
  if (finished()) running_ = false;
}

void PlaySession::move(char letter) {
  update(0);
  if (!can_move()) return;
  drop_future();
  if (letter != 'H' && letter != 'Q') {
    moves_.resize(position_);
    watching_ = false;
  }
  moves_.insert(position_, 1, letter);
  running_ = false;
  advance();
}

void PlaySession::restart_level() {
  const std::size_t level = game().outcome().level;
  seek(std::ranges::lower_bound(moments_, level, {}, &Moment::level) - moments_.begin());
  drop_future();
  moves_.resize(position_);
  watching_ = false;
}

void PlaySession::restart() {
  seek(0);
  restart_level();
}

void PlaySession::set_teardown(play::Teardown teardown) {
  const std::size_t position = position_;
  plan_.setup.teardown = teardown;
  if (!started()) return;
  plan_.expect.reset();
  if (begin(plan_.setup)) seek(position);
}

void PlaySession::seek(std::size_t position) {
  position = std::min(position, moves_.size());
  while (made() < position && !live_->over()) advance();
  debugger_.seek(moments_[std::min(position, made())].cursor);
  break_.reset();
  running_ = false;
  follow_cursor();
}

void PlaySession::run() {
  if (break_) {
    resume();
  } else if (finished()) {
    seek(0);
  }
  // The moves ahead are made again, not just shown, so that breakpoints stop them.
  drop_future();
  watching_ = true;
  running_ = !finished();
  moves_due_ = 0;
}

void PlaySession::resume() {
  const bool ran = break_ && ran_before_break_;
  seek(break_ || watching_ ? made() : moves_.size());
  running_ = ran && !finished();
}

bool PlaySession::said_by_ghost(const play::CrawlLine& line) const {
  const auto next_level = std::ranges::upper_bound(moments_, line.level, {}, &Moment::level);
  return !line.source.empty() && next_level != moments_.end() && line.turn > next_level->turns;
}

}  // namespace waydown::editor
