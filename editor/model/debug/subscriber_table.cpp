#include "editor/model/debug/subscriber_table.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "core/trace/site.hpp"
#include "editor/model/debug/trace_search.hpp"

namespace waydown::editor {

struct SubscriberTable::Candidate {
  std::uint32_t group = 0;
  std::uint32_t order = 0;
  trace::Index sub = trace::none;
  trace::Phase phase = trace::Phase::live;
};

namespace {

/// Replaces a key in each row by its rank in the order of `label(key)`, so that the rows sort as numbers.
template <class Row, class Label>
void rank_by_label(std::vector<Row>& rows, std::uint32_t Row::*field, Label label) {
  std::unordered_map<std::uint32_t, std::uint32_t> ranks;
  std::vector<std::pair<decltype(label(0)), std::uint32_t>> labels;
  for (const Row& row : rows) {
    if (ranks.try_emplace(row.*field).second) labels.emplace_back(label(row.*field), row.*field);
  }
  std::ranges::sort(labels);
  for (std::uint32_t rank = 0; rank < labels.size(); ++rank) ranks[labels[rank].second] = rank;
  for (Row& row : rows) row.*field = ranks[row.*field];
}

std::uint32_t sort_key(const trace::Trace& trace, trace::Cursor cursor, SubColumn column, trace::Index index,
                       trace::Phase phase) {
  const trace::Subscription& sub = trace.subs[index];
  switch (column) {
    case SubColumn::state: return phase == trace::Phase::ghost ? 0 : static_cast<std::uint32_t>(phase);
    case SubColumn::topic: return static_cast<std::uint32_t>(sub.topic);
    case SubColumn::owner:
      return sub.owner != trace::none ? sub.owner
                                      : static_cast<std::uint32_t>(sub.handler) | trace::Id::text_bit;
    case SubColumn::scope: return sub.scope;
    case SubColumn::site: return static_cast<std::uint32_t>(sub.site);
    case SubColumn::calls: return ~static_cast<std::uint32_t>(trace.calls_before(index, cursor));
  }
  return 0;
}

}  // namespace

void SubscriberTable::forget() {
  laid_out_.reset();
  query.cause = trace::none;
  query.folded.clear();
}

bool SubscriberTable::lists(trace::Phase phase) const {
  switch (phase) {
    case trace::Phase::live: return query.filter != SubFilter::ghosts;
    case trace::Phase::ghost: return query.filter != SubFilter::healthy;
    case trace::Phase::ended: return query.filter == SubFilter::ever;
    case trace::Phase::unborn: break;
  }
  return false;
}

std::uint32_t SubscriberTable::group_key(const trace::Subscription& sub) const {
  switch (query.grouping) {
    case SubGrouping::topic: return static_cast<std::uint32_t>(sub.topic);
    case SubGrouping::scope: return sub.scope;
    case SubGrouping::owner: return sub.owner;
    case SubGrouping::flat: break;
  }
  return 0;
}

bool SubscriberTable::is_stale(const trace::Trace& trace, trace::Cursor cursor) const {
  if (laid_out_ != query || amendments_ != trace.amendments) return true;
  // The order by calls is the one order that changes with time.
  if (query.sort == SubColumn::calls && cursor != cursor_) return true;
  return std::any_of(trace.changes.begin() + static_cast<std::ptrdiff_t>(changes_known_), trace.changes.end(),
                     [&](const trace::Change& change) { return lists(change.to); });
}

void SubscriberTable::update(const trace::Trace& trace, trace::Cursor cursor) {
  if (is_stale(trace, cursor)) lay_out(trace, cursor);
  changes_known_ = trace.changes.size();
  cursor_ = cursor;
  const std::size_t target = trace.changes_before(cursor);
  jump_towards(target);
  while (changes_applied_ != target) {
    if (changes_applied_ == checkpoints_.size() * stride_) checkpoints_.push_back({shown_, headings_});
    const int forward = changes_applied_ < target ? 1 : -1;
    const trace::Change& change = trace.changes[forward > 0 ? changes_applied_++ : --changes_applied_];
    show(change.sub, change.from, -forward);
    show(change.sub, change.to, forward);
  }
}

void SubscriberTable::jump_towards(std::size_t target) {
  if (checkpoints_.empty()) return;
  const std::size_t nearest = std::min((target + stride_ / 2) / stride_, checkpoints_.size() - 1);
  const auto distance = [&](std::size_t from) { return std::max(from, target) - std::min(from, target); };
  if (distance(nearest * stride_) + stride_ / 4 >= distance(changes_applied_)) return;
  shown_ = checkpoints_[nearest].shown;
  headings_ = checkpoints_[nearest].headings;
  changes_applied_ = nearest * stride_;
}

void SubscriberTable::show(trace::Index sub, trace::Phase phase, int change) {
  if (sub >= places_by_phase_.size()) return;
  const std::uint32_t place = places_by_phase_[sub][static_cast<std::size_t>(phase)];
  if (place == trace::none) return;
  if (headings_.empty()) return shown_.flip(place, change);
  Heading& heading = headings_[places_[place].heading];
  if (!heading.folded) shown_.flip(place, change);
  heading.row.members += change;
  if (phase == trace::Phase::ghost) heading.row.ghosts += change;
  if (heading.row.members == (change > 0 ? 1U : 0U)) shown_.flip(heading.place, change);
}

std::vector<SubscriberTable::Candidate> SubscriberTable::candidates(const trace::Trace& trace,
                                                                    trace::Cursor cursor) const {
  std::vector<Candidate> rows;
  TraceSearch search(query.search);
  for (const trace::Change& change : trace.changes) {
    if (!lists(change.to)) continue;
    const trace::Subscription& sub = trace.subs[change.sub];
    if (query.sort == SubColumn::calls && sub.phase(cursor) != change.to) continue;
    const bool has_haunted = change.to != trace::Phase::live && sub.haunted != trace::none;
    const bool hidden =
        query.cause == trace::none ? sub.library && !query.engine && !has_haunted : sub.cause != query.cause;
    if (hidden) continue;
    if (!search.matches_sub(trace, sub)) continue;
    rows.push_back(
        {group_key(sub), sort_key(trace, cursor, query.sort, change.sub, change.to), change.sub, change.to});
  }
  return rows;
}

void SubscriberTable::sort(const trace::Trace& trace, std::vector<Candidate>& rows) const {
  const auto text = [&](std::uint32_t key) { return lower_case(trace.text[trace::Text{key}]); };
  const auto owner = [&](std::uint32_t key) {
    const bool is_handler = key != trace::none && (key & trace::Id::text_bit) != 0;
    const std::string label =
        is_handler ? text(key & ~trace::Id::text_bit) : lower_case(trace.object_label(key));
    return std::pair(label.empty(), label);
  };
  const auto site = [&](std::uint32_t key) {
    const trace::Site parsed = trace::parse_site(trace.text[trace::Text{key}]);
    return std::pair(parsed.file_name(), parsed.line);
  };
  if (query.grouping == SubGrouping::topic) rank_by_label(rows, &Candidate::group, text);
  if (query.grouping == SubGrouping::owner) rank_by_label(rows, &Candidate::group, owner);
  if (query.sort == SubColumn::topic) rank_by_label(rows, &Candidate::order, text);
  if (query.sort == SubColumn::owner) rank_by_label(rows, &Candidate::order, owner);
  if (query.sort == SubColumn::site) rank_by_label(rows, &Candidate::order, site);
  const std::uint32_t flip = query.reversed ? ~0U : 0U;
  std::ranges::sort(rows, {},
                    [&](const Candidate& row) { return std::tuple(row.group, row.order ^ flip, row.sub); });
}

void SubscriberTable::lay_out(const trace::Trace& trace, trace::Cursor cursor) {
  std::vector<Candidate> rows = candidates(trace, cursor);
  sort(trace, rows);
  places_.clear();
  headings_.clear();
  places_by_phase_.assign(trace.subs.size(), {trace::none, trace::none, trace::none, trace::none});
  const auto add_place = [&](trace::Index sub) {
    places_.push_back({sub, static_cast<std::uint32_t>(headings_.size() - 1)});
    return static_cast<std::uint32_t>(places_.size() - 1);
  };
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (query.grouping != SubGrouping::flat && (i == 0 || rows[i].group != rows[i - 1].group)) {
      const std::uint32_t key = group_key(trace.subs[rows[i].sub]);
      headings_.push_back({.row = {.key = key}, .folded = query.folded.contains(key)});
      headings_.back().place = add_place(trace::none);
    }
    places_by_phase_[rows[i].sub][static_cast<std::size_t>(rows[i].phase)] = add_place(rows[i].sub);
  }
  shown_ = RowSet(places_.size());
  changes_applied_ = 0;
  checkpoints_.clear();
  // Each checkpoint copies the headings, so many groups get fewer of them.
  stride_ = std::max({std::size_t{16}, trace.changes.size() / 64, headings_.size() * 4});
  amendments_ = trace.amendments;
  laid_out_ = query;
}

TableRow SubscriberTable::row(std::size_t index) const {
  const Place& place = places_[shown_.place_of(index)];
  return place.sub == trace::none ? headings_[place.heading].row : TableRow{.sub = place.sub};
}

std::optional<std::size_t> SubscriberTable::row_of(trace::Index sub) const {
  if (sub >= places_by_phase_.size()) return std::nullopt;
  for (const std::uint32_t place : places_by_phase_[sub]) {
    if (place != trace::none && shown_.has(place)) return shown_.row_of(place);
  }
  return std::nullopt;
}

std::vector<trace::Index> SubscriberTable::subscriptions(const trace::Trace& trace) const {
  std::vector<trace::Index> subs;
  for (std::size_t place = 0; place < places_.size(); ++place) {
    const trace::Index sub = places_[place].sub;
    if (sub == trace::none) continue;
    const trace::Phase phase = trace.subs[sub].phase(cursor_);
    if (places_by_phase_[sub][static_cast<std::size_t>(phase)] == place) subs.push_back(sub);
  }
  return subs;
}

}  // namespace waydown::editor
