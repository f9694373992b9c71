#pragma once

#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/trace/trace.hpp"
#include "editor/model/debug/trace_search.hpp"

namespace waydown::editor {

struct LogQuery {
  std::string search;  ///< in topics, senders and payloads
  std::set<std::string, std::less<>> muted;
  bool questions = true;
  bool engine = false;       ///< also list what only engine code subscribes to
  bool subscribing = false;  ///< also list subscriptions as they begin and end

  bool operator==(const LogQuery&) const = default;
};

/// The events, with the openings and closings of scopes between them. Only new records are filtered.
class EventLog {
 public:
  struct TopicCount {
    trace::Text topic;
    std::size_t events;
  };

  LogQuery query;

  /// `pinned_event` is listed whatever the query says, until the next update.
  void update(const trace::Trace& trace, trace::Cursor cursor, trace::Index pinned_event = trace::none);
  void forget() { filtered_.reset(); }

  /// How many rows have happened by the cursor.
  std::size_t size() const { return size_; }
  trace::Index record(std::size_t row) const { return records_[row]; }
  std::optional<std::size_t> row_of(trace::Index record) const;

  bool mutes(const trace::Trace& trace, const trace::Event& event) const;
  void toggle_mute(std::string_view topic);
  /// The topics of the whole trace, the noisiest first.
  const std::vector<TopicCount>& topics();

 private:
  bool lists(const trace::Trace& trace, const trace::Record& record);
  void pin(trace::Index record);

  std::optional<LogQuery> filtered_;
  TraceSearch search_;
  trace::Cursor read_ = 0;
  std::vector<trace::Index> records_;
  trace::Index pinned_ = trace::none;  ///< a record that is in `records_` against the query
  std::size_t size_ = 0;
  std::unordered_map<trace::Text, std::size_t> counts_;
  std::vector<TopicCount> topics_;
};

}  // namespace waydown::editor
