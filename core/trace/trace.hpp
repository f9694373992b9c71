#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.hpp"
#include "core/trace/growing_list.hpp"
#include "core/trace/text_pool.hpp"

// A trace as lists that only grow. Things point at each other by Index, and each says at which record it
// began and ended, so any moment can be read off without replaying.
namespace waydown::trace {

/// A moment: how many records have happened. Record `r` has happened when `r < cursor`.
using Cursor = std::uint32_t;

/// An id as the game wrote it: a small whole number, or else a Text.
struct Id {
  static constexpr std::uint32_t text_bit = 1U << 31;
  std::uint32_t code = none;
};

enum class Kind : std::uint8_t {
  trace,
  end,
  dropped,
  open,
  close,
  bus,
  bus_end,
  object,
  destroy,
  sub,
  unsub,
  unsub_miss,
  pub,
  deliver,
  done,
  source,
  other
};

struct Record {
  Kind kind = Kind::other;
  /// The scope, bus, object, subscription, miss, event, delivery or source that it is about; for
  /// `dropped`, the count.
  Index subject = none;
  float ms = -1;  ///< since the run's first timed record; negative when unknown
};

struct Scope {
  Id id;
  Text name{};
  std::uint32_t visit = 0;  ///< counts the scopes of this name in one run, from 1
  Index opened = none;
  Index closed = none;
  Index reopened = none;    ///< the record that opened the next scope of this name
  bool kept = false;        ///< the game keeps the level's object, and may start it again
  std::vector<Index> subs;  ///< those that should end with it
  std::vector<Index> buses;
};

struct Bus {
  Id id;
  Text name{};
  Text api{};  ///< how its listeners are removed
  Text ref{};  ///< how the game's code writes it
  Index declared = none;
  Index ended = none;
  Index last_sub = none;
};

struct Object {
  Id id;
  Text name{};
  Text type{};  ///< its class
  Text ref{};   ///< its id in the level
  Index scope = none;
  Index destroyed = none;
  Index reused = none;    ///< the record that showed it in use again, under another id
  Index first_id = none;  ///< the object that it first was, if it has had an earlier id
  Index last_sub = none;
  std::optional<std::array<float, 2>> at;
};

/// How a subscription ended. `restart` is the start of another run.
enum class Why : std::uint8_t {
  unknown,
  by_hand,
  once,
  scope,
  bulk,
  collected,
  refused,
  bus_end,
  bus_scope,
  bus_collected,
  restart
};

/// Where a subscription was made, as the probe saw it.
struct Call {
  Text site{};
  Text frames{};  ///< the game's places that led to `site`, one on each line; see also `undecided`
  Text built{};   ///< `site` before a source map was applied
  std::uint8_t skip = 0;
  bool undecided = false;  ///< there is no `site`, and `frames` are the places that it may be
  std::optional<bool> moved;
};

/// A ghost is live although its scope has closed or its owner is gone.
enum class Phase : std::uint8_t { unborn, live, ghost, ended };

struct Subscription {
  Id id;
  Text topic{};
  Text handler{};
  Text site{};  ///< the game's own line: past its wrappers, or behind the engine's call
  Call call;
  Index bus = none;
  Index owner = none;
  Index scope = none;
  Index cause = none;
  Index began = none;
  Index haunted = none;  ///< the record that made it a ghost
  Index ended = none;
  Index ended_by = none;  ///< a scope
  Text end_site{};
  Index repeats = none;  ///< the first live subscription with its bus, topic, owner and handler
  Index previous_on_bus = none;
  Index previous_of_owner = none;
  Why why = Why::unknown;
  bool once = false;
  bool library = false;
  bool guessed = false;   ///< its scope is
  bool clean_up = false;  ///< it waits for a level or an object to be torn down

  Phase phase(Cursor at) const {
    if (began >= at) return Phase::unborn;
    if (ended < at) return Phase::ended;
    return haunted < at ? Phase::ghost : Phase::live;
  }
};

/// A removal that matched nothing.
struct Miss {
  Index record = none;
  Index bus = none;
  Text topic{};
  Index by = none;
  Text site{};
  Index previous_alike = none;  ///< with the same bus, topic and scope
};

struct Event {
  Id id;
  Index record = none;
  Text topic{};
  Index bus = none;
  Index cause = none;
  Index cause_sub = none;
  Index sender = none;  ///< an object
  Text data{};          ///< JSON
  Index last_delivery = none;
  Index last_effect = none;
  Index previous_effect = none;  ///< of its cause
  bool query = false;
  bool done = false;         ///< the trace says that its last handler has returned
  bool engine_only = false;  ///< so far only engine code has subscribed to its bus and topic
};

struct Delivery {
  Index record = none;
  Index event = none;
  Index sub = none;
  Text answer{};  ///< JSON
  Index previous_of_event = none;
  bool to_ghost = false;
};

/// A subscription changed its phase, and left these totals.
struct Change {
  Index record = 0;
  Index sub = none;
  std::uint32_t live = 0;  ///< ghosts included
  std::uint32_t ghosts = 0;
  Phase from = Phase::unborn;
  Phase to = Phase::unborn;
};

/// From this record on, until the next mark, some count has this value.
struct Mark {
  Index record = 0;
  std::int64_t value = 0;
};

struct Run {
  Index began = 0;
  Index judged = none;  ///< its `end` record
  Text app{};
  Text engine{};
  bool sees_calls = true;
  bool marks_done = false;  ///< it has `done` records, or its header promises them
};

/// A kind of listener that the probe watches, or knows that it cannot see.
struct Source {
  Text name{};
  Text note{};
  bool watched = true;
};

/// Each way to make a finding. docs/traces.md says what they need.
enum class Rule : std::uint8_t {
  ghost,
  duplicate,
  cut_off,
  neighbour,
  not_put_back,
  collected,
  too_late,
  refused,
  pile_in_level,
  pile_over_levels
};
constexpr std::size_t rule_count = static_cast<std::size_t>(Rule::pile_over_levels) + 1;

/// What an id is made from.
struct IdKey {
  std::string type;
  std::string file;
  std::string rest;
};

/// The subscriptions that come from one place in the code.
struct Cause {
  Text type{};
  Index first_sub = none;
  IdKey key;
  IdKey first_release_key;  ///< from the line that called the bus, in the file that ran
  std::array<Index, rule_count> groups;
};

/// What a finding amounts to from one record on.
struct Verdict {
  Index record = 0;
  std::uint32_t members = 0;
  std::uint32_t first_member = 0;  ///< all before it in Group::members have left
  std::uint32_t orphans = 0;       ///< ghosts whose owner is gone
  bool confirmed = false;
};

struct Member {
  Index sub = none;
  Index joined = none;
  Index left = none;  ///< where it was let off, as is a ghost that ends before any call
};

/// The history of one finding.
struct Group {
  Rule rule = Rule::ghost;
  Index cause = none;
  std::string id;
  std::vector<Member> members;
  std::vector<Verdict> verdicts;
  std::vector<Index> harms;  ///< the record of each call to a ghost, doubled call or missed event
};

struct Trace {
  TextPool text;
  GrowingList<Record> records;
  GrowingList<Scope> scopes;
  GrowingList<Bus> buses;
  GrowingList<Object> objects;
  GrowingList<Subscription> subs;
  GrowingList<Miss> misses;
  GrowingList<Event> events;
  GrowingList<Delivery> deliveries;
  GrowingList<Cause> causes;
  GrowingList<Group> groups;
  std::vector<Run> runs;
  std::vector<Source> sources;
  std::vector<Index> closed_scopes;  ///< in the order of closing
  std::vector<Mark> turns;
  std::vector<Mark> line_offsets;  ///< line number minus record number
  IndexSet latest_misses;

  // These two, and payloads, are kept only with Detail::everything.
  std::vector<Change> changes;
  GrowingList<std::vector<Index>> calls;  ///< for each subscription, the records of its deliveries

  std::vector<Error> damage;  ///< the first lines that could not be used
  std::vector<Error> slips;   ///< skipped record types and fields that look like typing mistakes
  std::size_t damaged_lines = 0;
  std::size_t made_subs = 0;    ///< `subs` also has those that records only name
  std::size_t engine_subs = 0;  ///< those of them that engine code made
  std::uint64_t dropped_records = 0;
  bool anything_ended = false;  ///< a scope or an object; until then there can be no ghost
  Index first_gap = none;       ///< where records were first dropped or damaged
  /// Counts what changed earlier rows: objects described after they had subscribed, and wrappers found out.
  std::uint32_t amendments = 0;

  Cursor size() const { return static_cast<Cursor>(records.size()); }
  /// Whether records are missing, so that findings may be missing or wrong.
  bool partial() const { return first_gap != none; }
  /// Says what is missing from a partial trace.
  std::string gap_text() const;

  std::string id_text(Id id) const;
  /// These give "" for `none`.
  std::string scope_label(Index scope) const;
  std::string object_label(Index object) const;
  std::string bus_label(Index bus) const;
  /// Its owner, or else its handler, or else its number.
  std::string subscriber_label(Index sub) const;

  /// The record that destroyed an object or closed its scope.
  Index gone(Index object) const;
  /// The record by which a subscription should have ended.
  Index due(const Subscription& sub) const;

  const Run& run_of(Index record) const;
  std::int64_t line_of(Index record) const;
  /// The turn of the last record before `at` that names one.
  std::optional<std::int64_t> turn_at(Cursor at) const;
  /// How many of `changes` have happened.
  std::size_t changes_before(Cursor at) const;
  Change totals_at(Cursor at) const;
  std::size_t calls_before(Index sub, Cursor at) const;
  /// These are in the order in which they happened.
  std::vector<Index> deliveries_of(Index event, Cursor at = none) const;
  std::vector<Index> effects_of(Index event, Cursor at = none) const;
  /// The last removal before `at` by which the subscription's scope missed its bus and topic.
  const Miss* failed_removal(const Subscription& sub, Cursor at) const;
};

}  // namespace waydown::trace
