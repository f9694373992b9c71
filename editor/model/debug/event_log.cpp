#include "editor/model/debug/event_log.hpp"

#include <algorithm>

namespace waydown::editor {

void EventLog::update(const trace::Trace& trace, trace::Cursor cursor, trace::Index pinned_event) {
  if (filtered_ != query) {
    filtered_ = query;
    search_ = TraceSearch(query.search);
    read_ = 0;
    records_.clear();
    pinned_ = trace::none;
    counts_.clear();
    topics_.clear();
  }
  for (const trace::Cursor end = trace.size(); read_ < end; ++read_) {
    const trace::Record& record = trace.records[read_];
    if (lists(trace, record)) records_.push_back(read_);
    // A topic that has only subscribers so far is listed too, so that a breakpoint can wait for it.
    if (record.kind == trace::Kind::sub && counts_.try_emplace(trace.subs[record.subject].topic).second) {
      topics_.clear();
    }
    if (record.kind != trace::Kind::pub) continue;
    ++counts_[trace.events[record.subject].topic];
    topics_.clear();
  }
  pin(pinned_event == trace::none ? trace::none : trace.events[pinned_event].record);
  size_ = std::ranges::lower_bound(records_, cursor) - records_.begin();
}

void EventLog::pin(trace::Index record) {
  if (record == pinned_) return;
  if (pinned_ != trace::none) records_.erase(std::ranges::lower_bound(records_, pinned_));
  pinned_ = std::ranges::binary_search(records_, record) ? trace::none : record;
  if (pinned_ != trace::none) records_.insert(std::ranges::lower_bound(records_, pinned_), pinned_);
}

bool EventLog::lists(const trace::Trace& trace, const trace::Record& record) {
  switch (record.kind) {
    case trace::Kind::pub: {
      const trace::Event& event = trace.events[record.subject];
      return !mutes(trace, event) &&
             (search_.empty() || search_.matches_text(trace, event.topic) ||
              search_.matches_text(trace, event.data) || search_.matches_object(trace, event.sender));
    }
    case trace::Kind::open:
    case trace::Kind::close:
    case trace::Kind::trace:
    case trace::Kind::end:
    case trace::Kind::dropped: return true;
    case trace::Kind::sub:
    case trace::Kind::unsub:
      return query.subscribing && (query.engine || !trace.subs[record.subject].library) &&
             search_.matches_sub(trace, trace.subs[record.subject]);
    case trace::Kind::unsub_miss:
      return query.subscribing &&
             (search_.empty() || search_.matches_text(trace, trace.misses[record.subject].topic));
    case trace::Kind::bus_end:
    case trace::Kind::destroy: return query.subscribing && search_.empty();
    default: return false;
  }
}

std::optional<std::size_t> EventLog::row_of(trace::Index record) const {
  const auto row = static_cast<std::size_t>(std::ranges::lower_bound(records_, record) - records_.begin());
  return row < size_ && records_[row] == record ? std::optional(row) : std::nullopt;
}

bool EventLog::mutes(const trace::Trace& trace, const trace::Event& event) const {
  return (event.query && !query.questions) || (event.engine_only && !query.engine) ||
         query.muted.contains(trace.text[event.topic]);
}

void EventLog::toggle_mute(std::string_view topic) {
  if (const auto [muted, added] = query.muted.emplace(topic); !added) query.muted.erase(muted);
}

const std::vector<EventLog::TopicCount>& EventLog::topics() {
  if (!topics_.empty()) return topics_;
  for (const auto& [topic, events] : counts_) topics_.push_back({topic, events});
  std::ranges::sort(topics_, {}, [](const TopicCount& each) { return std::pair(~each.events, each.topic); });
  return topics_;
}

}  // namespace waydown::editor
