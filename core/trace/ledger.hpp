#pragma once

#include <cstdint>

#include "core/trace/trace.hpp"

namespace waydown::trace {

/// Whose code made a removal, as far as the trace says.
struct Remover {
  Index owner = none;
  bool library = false;
};

/// One topic on one bus.
struct Channel {
  Index bus = none;
  Text topic{};
  Index last_event = none;      ///< a record
  Index previous_event = none;  ///< the one before that
  bool game_listens = false;
  bool engine_listens = false;
};

/// What all the rules share: the channels, and the means to write a finding's history to Trace::groups.
class Ledger {
 public:
  explicit Ledger(Trace& judged) : trace(judged) {}

  Trace& trace;

  Index now() const { return trace.size(); }
  /// Buses are new in each run, so earlier channels need not be found again.
  void begin_run() { known_channels_ = {}; }
  Index channel_for(Index bus, Text topic);
  Channel& channel(Index index) { return channels_[index]; }
  /// Call these two for each new subscription and each delivery, before any rule sees it.
  void subscribed(Index sub);
  void called(Index sub) { subs_[sub].called = true; }
  Index channel_of(Index sub) const { return subs_[sub].channel; }
  bool was_called(Index sub) const { return subs_[sub].called; }

  Group& group_of(Index sub, Rule rule);
  /// The verdict from this record on.
  Verdict& amend(Group& group);
  /// Gives its place among the members.
  Index join(Index sub, Rule rule);
  void let_off(Group& group, Index member);
  /// Lets off every member: something has shown that the line is right.
  void withdraw(Index cause, Rule rule);

 private:
  struct Notes {
    Index channel = none;
    bool called = false;
  };

  GrowingList<Notes> subs_;
  GrowingList<Channel> channels_;
  IndexSet known_channels_;
};

inline Index code_of(Text text) { return static_cast<Index>(text); }
inline std::uint64_t pair_key(Index high, Index low) { return std::uint64_t{high} << 32 | low; }

}  // namespace waydown::trace
