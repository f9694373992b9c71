#include "editor/model/debug/level_change.hpp"

#include <algorithm>

namespace waydown::editor {
namespace {

/// A game may go on tearing down just after it closes the scope, and that is part of the same change.
trace::Cursor end_of_level_change(const trace::Trace& trace, std::size_t change, trace::Cursor cursor) {
  trace::Index record = trace.scopes[trace.closed_scopes[change]].closed + 1;
  for (; record < cursor; ++record) {
    const trace::Kind kind = trace.records[record].kind;
    const bool tears_down = kind == trace::Kind::unsub || kind == trace::Kind::unsub_miss ||
                            kind == trace::Kind::destroy || kind == trace::Kind::bus_end ||
                            kind == trace::Kind::bus;
    if (!tears_down) break;
  }
  return record;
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

std::size_t level_changes_at(const trace::Trace& trace, trace::Cursor cursor) {
  const auto closed = [&](trace::Index scope) { return trace.scopes[scope].closed; };
  return std::ranges::lower_bound(trace.closed_scopes, cursor, {}, closed) - trace.closed_scopes.begin();
}

LevelChange level_change(const trace::Trace& trace, std::size_t change, trace::Cursor cursor) {
  LevelChange result{.scope = trace.closed_scopes[change],
                     .after = end_of_level_change(trace, change, cursor)};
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

  const trace::Index first = change == 0 ? 0 : end_of_level_change(trace, change - 1, cursor);
  for (const trace::Group& group : trace.groups) {
    if (group.kind != trace::FindingKind::lost_listener) continue;
    auto member = std::ranges::lower_bound(group.members, first, {}, &trace::Member::joined);
    for (; member != group.members.end() && member->joined < cursor; ++member) {
      const trace::Subscription& sub = trace.subs[member->sub];
      const bool in_change = sub.ended >= first && sub.ended < result.after;
      if (in_change && sub.scope != result.scope) result.cut_off.push_back(member->sub);
    }
  }
  return result;
}

}  // namespace waydown::editor
