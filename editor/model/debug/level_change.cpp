#include "editor/model/debug/level_change.hpp"

#include <algorithm>

namespace waydown::editor {
namespace {

bool tears_down(const trace::Record& record) {
  const trace::Kind kind = record.kind;
  return kind == trace::Kind::unsub || kind == trace::Kind::unsub_miss || kind == trace::Kind::destroy ||
         kind == trace::Kind::bus_end || kind == trace::Kind::bus;
}

/// The subscriptions of others that the scope's remove-alls ended, or a bus that went in its teardown.
std::vector<trace::Index> swept_away(const trace::Trace& trace, std::size_t change,
                                     const LevelChange& result) {
  trace::Index teardown = trace.scopes[result.scope].closed;
  const trace::Index first = change == 0 ? 0 : trace.scopes[trace.closed_scopes[change - 1]].closed + 1;
  while (teardown > first && tears_down(trace.records[teardown - 1])) --teardown;
  std::vector<trace::Index> swept;
  for (std::size_t i = trace.changes_before(first), end = trace.changes_before(result.after); i < end; ++i) {
    if (trace.changes[i].from != trace::Phase::live || trace.changes[i].to != trace::Phase::ended) continue;
    const trace::Subscription& sub = trace.subs[trace.changes[i].sub];
    // An engine sweeps its own unscoped listeners at every change, and puts them back.
    if (trace.due(sub) < result.after || (sub.library && sub.scope == trace::none)) continue;
    const bool by_scope = sub.why == trace::Why::bulk && sub.ended_by == result.scope;
    if (by_scope || (sub.why == trace::Why::bus_end && sub.ended >= teardown))
      swept.push_back(trace.changes[i].sub);
  }
  return swept;
}

trace::Index scope_opened_soon_after(const trace::Trace& trace, trace::Cursor first, trace::Cursor cursor) {
  constexpr trace::Index longest_gap = 200;
  for (trace::Index record = first; record < std::min(cursor, first + longest_gap); ++record) {
    const trace::Record& it = trace.records[record];
    if (it.kind == trace::Kind::open) return it.subject;
    if (it.kind == trace::Kind::trace) break;
  }
  return trace::none;
}

}  // namespace

trace::Cursor end_of_teardown(const trace::Trace& trace, trace::Cursor from, trace::Cursor limit) {
  while (from < limit && tears_down(trace.records[from])) ++from;
  return from;
}

std::size_t level_changes_at(const trace::Trace& trace, trace::Cursor cursor) {
  const auto closed = [&](trace::Index scope) { return trace.scopes[scope].closed; };
  return std::ranges::lower_bound(trace.closed_scopes, cursor, {}, closed) - trace.closed_scopes.begin();
}

LevelChange level_change(const trace::Trace& trace, std::size_t change, trace::Cursor cursor) {
  LevelChange result{.scope = trace.closed_scopes[change]};
  result.after = end_of_teardown(trace, trace.scopes[result.scope].closed + 1, cursor);
  result.next_scope = scope_opened_soon_after(trace, result.after, cursor);
  for (const trace::Index index : trace.scopes[result.scope].subs) {
    const trace::Subscription& sub = trace.subs[index];
    const trace::Phase phase = sub.phase(result.after);
    if (phase == trace::Phase::ghost) result.leaked.push_back(index);
    if (phase == trace::Phase::ended && sub.why != trace::Why::once) result.ended.push_back(index);
  }
  const trace::Change totals = trace.totals_at(result.after);
  result.survivors = totals.live - totals.ghosts;
  result.older_ghosts = totals.ghosts - result.leaked.size();

  result.cut_off = swept_away(trace, change, result);
  return result;
}

}  // namespace waydown::editor
