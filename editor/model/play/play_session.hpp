#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "editor/model/debug/debugger.hpp"
#include "editor/model/play/play_plan.hpp"

namespace waydown::editor {

/// A game being played or watched, and the debugger on its trace. The debugger's cursor is the one clock:
/// wherever it goes, game() shows that moment.
class PlaySession {
 public:
  /// A plan with moves starts to play them. On failure, what was running goes on.
  Result<> start(PlayPlan plan);
  bool started() const { return live_.has_value(); }
  const PlayPlan& plan() const { return plan_; }
  Debugger& debugger() { return debugger_; }
  const Debugger& debugger() const { return debugger_; }

  /// Once a frame: follows the cursor, and makes the moves that are due.
  void update(double seconds);
  /// The game at the cursor. Within a turn, it is as that turn left it, but never in a level not yet begun.
  const play::Game& game() const { return past_ ? *past_ : *live_; }

  // Playing

  bool can_move() const { return started() && !game().over() && !break_; }
  /// From an earlier moment this starts a new branch, and the moves after it are dropped.
  /// History and Query take no turn, so they keep those moves.
  void move(char letter);
  /// Goes back to where the level began, so earlier levels stay played and their ghosts stay.
  void restart_level();
  void restart();
  /// Makes the same moves again with another teardown.
  void set_teardown(play::Teardown teardown);

  // Watching

  /// Every move of this branch: those made, and then any still to be watched.
  const std::string& moves() const { return moves_; }
  /// How many of them game() has seen.
  std::size_t position() const { return position_; }
  /// Scrubs, passing over breakpoints.
  void seek(std::size_t position);
  /// Whether the moves are being shown, and not made by the user.
  bool watching() const { return watching_; }
  bool running() const { return running_; }
  /// Plays the moves from here, or from the beginning if none is left.
  void run();
  void pause() { running_ = false; }
  /// Whether all that can be watched has been.
  bool finished() const { return position_ == moves_.size() || game().over(); }
  /// Whether there is a later moment for resume() to return to.
  bool rewound() const { return !debugger_.at_end() || (!watching_ && !finished()); }
  double speed = 1;

  /// The breakpoint at which play stands still until resume().
  const std::optional<BreakpointHit>& stopped_at() const { return break_; }
  /// Returns to the latest moment.
  void resume();

  /// Whether a line of the crawl was spoken by an object whose level was over.
  bool said_by_ghost(const play::CrawlLine& line) const;
  /// The first record of the move that led to position().
  trace::Cursor move_began() const { return position_ == 0 ? 0 : moments_[position_ - 1].cursor; }
  /// The trace's end after so many moves; none until they have been made.
  std::optional<trace::Cursor> cursor_after(std::size_t moves) const {
    return moves < moments_.size() ? std::optional(moments_[moves].cursor) : std::nullopt;
  }
  /// Changes whenever play starts afresh or takes a new branch.
  std::uint64_t branch() const { return branch_; }

 private:
  /// How things stood after a move.
  struct Moment {
    trace::Cursor cursor = 0;
    std::size_t level = 0;
    int turns = 0;
  };

  Result<> begin(const play::Setup& setup);
  void note_moment();
  void advance();
  void drop_future();
  void follow_cursor();
  std::size_t position_at_cursor() const;
  std::size_t made() const { return moments_.size() - 1; }

  PlayPlan plan_;
  Debugger debugger_;
  std::optional<Recorder> recorder_;
  std::optional<play::Game> live_;  ///< the recorded game, at the end of the trace
  std::optional<play::Game> past_;  ///< an unrecorded twin, while the cursor is in an earlier move
  std::string moves_;
  std::vector<Moment> moments_;  ///< the start, then one for each move made
  std::size_t position_ = 0;
  trace::Cursor followed_ = 0;
  std::optional<BreakpointHit> break_;
  bool watching_ = false;
  bool running_ = false;
  bool ran_before_break_ = false;
  double moves_due_ = 0;
  std::uint64_t branch_ = 0;
};

}  // namespace waydown::editor
