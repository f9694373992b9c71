#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "core/trace/judge.hpp"
#include "core/trace/line.hpp"

namespace waydown::trace {

/// Where the ids of one kind point, in the current run.
class IdTable {
 public:
  /// The entry for an id: `none` when it is new. Numbers below `dense_limit` are looked up without hashing.
  Index& entry(Id id, std::size_t dense_limit) {
    const bool is_usual = id.code < by_number_.size() && sparse_.empty();
    Index& found = is_usual ? by_number_[id.code] : place_of(id, dense_limit);
    return found = found < first_ ? none : found;
  }
  /// Forgets every id that points before `first`.
  void restart(std::size_t first) { first_ = static_cast<Index>(first); }
  Index first() const { return first_; }

 private:
  Index& place_of(Id id, std::size_t dense_limit);

  std::vector<Index> by_number_;
  std::vector<Index> by_text_;
  std::unordered_map<std::uint32_t, Index> sparse_;
  Index first_ = 0;
};

/// Adds records to a Trace, keeps its links, and tells the Judge what they did to subscriptions.
class Builder {
 public:
  Builder(Trace& trace, Detail detail)
      : trace_(trace), judge_(trace), keeps_history_(detail == Detail::everything) {}

  /// Fails, and adds no record, when the line reuses an id.
  std::optional<Error> add(const Line& line);

 private:
  template <class Item>
  Index look_up(IdTable& table, GrowingList<Item>& items, Id id);
  Index scope(Id id) { return look_up(scope_ids_, trace_.scopes, id); }
  Index object(Id id) { return look_up(object_ids_, trace_.objects, id); }
  Index sub(Id id) { return look_up(sub_ids_, trace_.subs, id); }
  Index event(Id id) { return look_up(event_ids_, trace_.events, id); }
  Index bus(Id id);
  std::size_t dense_limit() const { return 2 * std::size_t{now_} + 4096; }

  /// These give the record's subject.
  Index apply(const Line& line);
  Index open_scope(const Line& line);
  Index close_scope(const Line& line);
  Index declare_bus(const Line& line);
  Index declare_object(const Line& line);
  Index destroy_object(const Line& line);
  Index subscribe(const Line& line);
  Index unsubscribe(const Line& line);
  Index note_miss(const Line& line);
  Index publish(const Line& line);
  Index deliver(const Line& line);
  Index finish_event(const Line& line);
  Index note_source(const Line& line);
  Index reused(std::string_view kind, Id id);

  void begin_run(const Line& header);
  void end_bus(Index bus, Why why);
  void end_subscription(Index sub, Why why, Remover remover = {});
  void check_due(Index sub);
  void note_change(Index sub, Phase from, Phase to);
  bool judging() const { return trace_.runs.back().judged == none; }

  Trace& trace_;
  Judge judge_;
  bool keeps_history_;
  Index now_ = 0;  ///< the record being added
  IdTable scope_ids_, bus_ids_, object_ids_, sub_ids_, event_ids_;
  std::unordered_map<Text, Index> latest_scopes_;  ///< by name
  std::unordered_map<Text, Index> sources_;
  Index unnamed_bus_ = none;
  std::optional<double> first_ms_;
  float ms_ = -1;
  std::optional<Error> fault_;
};

}  // namespace waydown::trace
