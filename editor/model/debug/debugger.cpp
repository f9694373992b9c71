#include "editor/model/debug/debugger.hpp"

#include <algorithm>
#include <utility>

#include "editor/model/debug/views.hpp"
#include "editor/model/debug/wording.hpp"

namespace waydown::editor {

Debugger::Debugger() : views_(std::make_unique<DebugViews>()) {
  views_->lifetimes.query = {.filter = SubFilter::ever, .grouping = SubGrouping::scope};
  views_->survivors.query = {.filter = SubFilter::healthy, .engine = true};
}

Debugger::~Debugger() = default;

void Debugger::start_over(std::string name) {
  reader_ = trace::Reader(std::move(name));
  cursor_ = 0;
  hit_.reset();
  selection_ = {};
  for (SubscriberTable* table : {&views_->subscribers, &views_->lifetimes, &views_->survivors}) {
    table->forget();
  }
  views_->findings.forget();
  views_->log.forget();
  ++views_->generation;
}

void Debugger::reset(std::string name) {
  start_over(std::move(name));
  std::erase_if(breakpoints_, [](const Breakpoint& each) { return each.on == Breakpoint::On::subscriber; });
}

void Debugger::branch(std::string_view text) {
  start_over({});
  reader_.feed(text);
  cursor_ = trace().size();
  std::erase_if(breakpoints_, [&](const Breakpoint& each) {
    return each.on == Breakpoint::On::subscriber && each.sub >= trace().subs.size();
  });
}

void Debugger::feed(std::string_view text) {
  const bool following = at_end();
  reader_.feed(text);
  if (following) follow();
}

bool Debugger::pause() {
  const bool following = at_end();
  const bool unfinished = reader_.pause();
  if (following) follow();
  return unfinished;
}

void Debugger::follow() {
  if (breakpoints_.empty()) return seek(trace().size());
  if (at_end()) return;
  run_to_breakpoint(1);
  hit_ = hit_at_cursor();
}

void Debugger::set_folder(const Path& folder) { views_->findings.set_folder(folder); }

// Time

void Debugger::seek(trace::Cursor cursor) { cursor_ = std::min(cursor, trace().size()); }

void Debugger::step(Stride stride, int direction) {
  if (stride == Stride::turn && !trace().turns.empty()) return step_turn(direction);
  move_to_next(direction, [&](trace::Index record) { return stops_at(stride, record); });
}

void Debugger::move_to_next(int direction, const std::function<bool(trace::Index)>& wanted) {
  const trace::Cursor last = direction > 0 ? trace().size() : 0;
  while (cursor_ != last) {
    cursor_ += direction;
    if (cursor_ > 0 && wanted(cursor_ - 1)) return select_subject_of(cursor_ - 1);
  }
}

// A turn ends where the next begins. What stands before the first mark belongs to the first turn.
void Debugger::step_turn(int direction) {
  const auto& turns = trace().turns;
  if (direction > 0) {
    const auto next =
        std::ranges::upper_bound(turns.begin() + 1, turns.end(), cursor_, {}, &trace::Mark::record);
    seek(next == turns.end() ? trace().size() : next->record);
  } else {
    const auto next =
        std::ranges::lower_bound(turns.begin() + 1, turns.end(), cursor_, {}, &trace::Mark::record);
    seek(next == turns.begin() + 1 ? 0 : (next - 1)->record);
  }
}

trace::Index Debugger::event_of(trace::Index record) const {
  const trace::Record& it = trace().records[record];
  if (it.kind == trace::Kind::deliver) return trace().deliveries[it.subject].event;
  return it.kind == trace::Kind::pub ? it.subject : trace::none;
}

bool Debugger::stops_at(Stride stride, trace::Index record) const {
  const trace::Kind kind = trace().records[record].kind;
  if (stride == Stride::turn) return kind == trace::Kind::close;
  if (kind != (stride == Stride::event ? trace::Kind::pub : trace::Kind::deliver)) return false;
  return !views_->log.mutes(trace(), trace().events[event_of(record)]);
}

const trace::Delivery* Debugger::delivery_at_cursor() const {
  if (cursor_ == 0 || trace().records[cursor_ - 1].kind != trace::Kind::deliver) return nullptr;
  return &trace().deliveries[trace().records[cursor_ - 1].subject];
}

// Breakpoints

bool Debugger::has_breakpoint(const Breakpoint& breakpoint) const {
  return std::ranges::count(breakpoints_, breakpoint) > 0;
}

void Debugger::toggle_breakpoint(const Breakpoint& breakpoint) {
  if (!has_breakpoint(breakpoint)) return breakpoints_.push_back(breakpoint);
  breakpoints_.erase(std::ranges::find(breakpoints_, breakpoint));
}

bool Debugger::breaks_at(trace::Index record) const {
  const trace::Record& it = trace().records[record];
  return std::ranges::any_of(breakpoints_, [&](const Breakpoint& breakpoint) {
    if (breakpoint.on == Breakpoint::On::topic) {
      return it.kind == trace::Kind::pub &&
             trace().text[trace().events[it.subject].topic] == breakpoint.topic;
    }
    if (it.kind != trace::Kind::deliver) return false;
    const trace::Delivery& delivery = trace().deliveries[it.subject];
    if (breakpoint.on == Breakpoint::On::subscriber) return delivery.sub == breakpoint.sub;
    return delivery.to_ghost;
  });
}

void Debugger::run_to_breakpoint(int direction) {
  move_to_next(direction, [&](trace::Index record) { return breaks_at(record); });
}

std::optional<BreakpointHit> Debugger::take_hit() { return std::exchange(hit_, std::nullopt); }

std::optional<BreakpointHit> Debugger::hit_at_cursor() const {
  if (cursor_ == 0 || !breaks_at(cursor_ - 1)) return std::nullopt;
  return BreakpointHit{cursor_ - 1, record_text(trace(), cursor_ - 1)};
}

void Debugger::update_log() {
  const bool hit = cursor_ > 0 && breaks_at(cursor_ - 1);
  views_->log.update(trace(), cursor_, hit ? event_of(cursor_ - 1) : trace::none);
}

// Selection

void Debugger::select_sub(trace::Index sub) {
  selection_.sub = sub;
  selection_.object = sub == trace::none ? trace::none : trace().subs[sub].owner;
}

void Debugger::select_event(trace::Index event) { selection_.event = event; }

void Debugger::select_subject_of(trace::Index record) {
  const trace::Index event = event_of(record);
  if (event == trace::none) return;
  select_event(event);
  views_->reveal_event = true;
  if (trace().records[record].kind != trace::Kind::deliver) return;
  select_sub(trace().deliveries[trace().records[record].subject].sub);
  TableQuery& query = views_->subscribers.query;
  if (query.cause != trace().subs[selection_.sub].cause) query.cause = trace::none;
  views_->reveal_sub = true;
}

void Debugger::select_object(trace::Index object) {
  select_sub(trace::none);
  if (object == trace::none) return;
  trace::Index first = trace::none;
  for (trace::Index i = trace().objects[object].last_sub; i != trace::none;
       i = trace().subs[i].previous_of_owner) {
    const trace::Phase phase = trace().subs[i].phase(cursor_);
    if (phase == trace::Phase::live || phase == trace::Phase::ghost) first = i;
  }
  if (first != trace::none) show_row(first);
  selection_.object = object;
}

trace::Index Debugger::find_object(std::string_view ref, std::string_view scope_id) const {
  for (auto i = static_cast<trace::Index>(trace().objects.size()); i-- > 0;) {
    const trace::Object& object = trace().objects[i];
    if (trace().text[object.ref] != ref) continue;
    if (scope_id.empty()) return i;
    if (object.scope != trace::none && trace().id_text(trace().scopes[object.scope].id) == scope_id) return i;
  }
  return trace::none;
}

void Debugger::show_rows_of(trace::Index group) {
  const trace::Finding finding = describe_group(trace(), group, cursor_, 1);
  if (finding.members.empty()) return;
  TableQuery& query = views_->subscribers.query;
  query = {.engine = query.engine, .cause = trace().groups[group].cause, .grouping = query.grouping};
  if (trace().subs[finding.members.front()].ended < cursor_) query.filter = SubFilter::ever;
  show_row(finding.members.front());
}

void Debugger::show_row(trace::Index sub) {
  const trace::Subscription& shown = trace().subs[sub];
  if (shown.began == trace::none) return;
  seek(std::max(cursor_, shown.began + 1));
  SubscriberTable& table = views_->subscribers;
  table.query.folded.erase(table.group_key(shown));
  table.update(trace(), cursor_);
  if (!table.row_of(sub)) {
    table.query = {.filter = shown.ended < cursor_ ? SubFilter::ever : SubFilter::listening,
                   .engine = table.query.engine || shown.library,
                   .grouping = table.query.grouping};
  }
  select_sub(sub);
  tab = DebugTab::subscribers;
  views_->reveal_sub = true;
}

void Debugger::show_record(trace::Index record) {
  if (record >= trace().size()) return;
  // A spent once stands for its call, which is the record just after it.
  const bool call_follows = trace().records[record].kind == trace::Kind::unsub &&
                            record + 1 < trace().size() &&
                            trace().records[record + 1].kind == trace::Kind::deliver;
  if (call_follows) ++record;
  seek(record + 1);
  select_subject_of(record);
  tab = DebugTab::events;
  if (event_of(record) == trace::none) return;
  const trace::Event& event = trace().events[event_of(record)];
  EventLog& log = views_->log;
  log.query.muted.erase(std::string(trace().text[event.topic]));
  log.query.engine = log.query.engine || event.engine_only;
  log.query.questions = log.query.questions || event.query;
  log.update(trace(), cursor_);
  if (!log.row_of(event.record)) log.query.search.clear();
}

}  // namespace waydown::editor
