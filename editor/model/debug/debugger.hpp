#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/files.hpp"
#include "core/trace/reader.hpp"

namespace waydown::editor {

/// `game` is play mode's alone.
enum class DebugTab { findings, subscribers, events, levels, lifetimes, game };
enum class Stride { turn, event, delivery };

struct Breakpoint {
  enum class On { topic, subscriber, ghost_delivery };

  On on = On::ghost_delivery;
  std::string topic;
  trace::Index sub = trace::none;

  bool operator==(const Breakpoint&) const = default;
};

struct BreakpointHit {
  trace::Index record = trace::none;
  std::string text;  ///< such as: ghost key heard "secret"
};

/// What the panels highlight. Each part is a place in the trace's list of that name, or `none`.
struct DebugSelection {
  trace::Index sub = trace::none;
  trace::Index object = trace::none;  ///< the owner of `sub`, or an object picked on the map
  trace::Index event = trace::none;

  bool operator==(const DebugSelection&) const = default;
};

struct DebugViews;

/// A trace, a moment in it, and what the user is looking at. It knows the game by the trace alone.
class Debugger {
 public:
  Debugger();
  ~Debugger();

  // The trace

  /// Starts an empty trace. Filters and breakpoints stay, except those that name one subscription.
  void reset(std::string name = {});
  /// Replaces the trace by one that begins alike, as a rewound game does. All breakpoints stay, and none is
  /// hit.
  void branch(std::string_view text);
  /// Adds JSON Lines, cut anywhere. A cursor at the end moves with it.
  void feed(std::string_view text);
  /// Nothing more has come for now; see Reader::pause().
  bool pause();
  const trace::Trace& trace() const { return reader_.trace(); }
  const std::optional<Error>& refusal() const { return reader_.refusal(); }
  /// Where source files and the file of accepted findings are looked for.
  void set_folder(const Path& folder);

  // Time

  trace::Cursor cursor() const { return cursor_; }
  bool at_end() const { return cursor_ == trace().size(); }
  /// The `turn` of the record under the cursor, if the trace has turns.
  std::optional<std::int64_t> turn() const { return trace().turn_at(cursor_); }
  void seek(trace::Cursor cursor);
  /// `direction` is 1 or -1. Muted topics are passed over. In a trace with no turns, a turn is a level
  /// change.
  void step(Stride stride, int direction);

  /// The delivery that the cursor has just passed, if that is what its record is.
  const trace::Delivery* delivery_at_cursor() const;

  // Breakpoints

  const std::vector<Breakpoint>& breakpoints() const { return breakpoints_; }
  bool has_breakpoint(const Breakpoint& breakpoint) const;
  void toggle_breakpoint(const Breakpoint& breakpoint);
  /// Moves to the next or previous hit, or else to that end of the trace.
  void run_to_breakpoint(int direction);
  /// The hit at which feed() stopped the cursor, once. Play pauses on it; seek to the end to go on.
  std::optional<BreakpointHit> take_hit();
  /// The hit that the cursor stands on.
  std::optional<BreakpointHit> hit_at_cursor() const;
  /// Brings the event log up to the cursor. The event of a hit there is listed even if it is muted.
  void update_log();

  // Selection

  const DebugSelection& selection() const { return selection_; }
  void select_sub(trace::Index sub);
  void select_event(trace::Index event);
  /// Shows this object's rows in the subscriber table. `none` clears the selection.
  void select_object(trace::Index object);
  /// The latest object with this `ref` in the scope with this id; any scope if that is empty.
  trace::Index find_object(std::string_view ref, std::string_view scope_id = {}) const;
  /// Shows a finding's subscriptions in the subscriber table, and selects the first.
  void show_rows_of(trace::Index group);
  /// Shows one subscription in the subscriber table, lifting filters that would hide it.
  void show_row(trace::Index sub);
  /// Moves the cursor to a record and shows its event in the log.
  void show_record(trace::Index record);

  DebugTab tab = DebugTab::findings;

  /// The tables, brought up to date when asked for; see views.hpp.
  DebugViews& views() { return *views_; }

 private:
  void start_over(std::string name);
  bool breaks_at(trace::Index record) const;
  bool stops_at(Stride stride, trace::Index record) const;
  void step_turn(int direction);
  void follow();
  void move_to_next(int direction, const std::function<bool(trace::Index record)>& wanted);
  trace::Index event_of(trace::Index record) const;
  void select_subject_of(trace::Index record);

  trace::Reader reader_;
  trace::Cursor cursor_ = 0;
  std::vector<Breakpoint> breakpoints_;
  std::optional<BreakpointHit> hit_;
  DebugSelection selection_;
  std::unique_ptr<DebugViews> views_;
};

}  // namespace waydown::editor
