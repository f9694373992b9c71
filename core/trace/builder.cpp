#include "core/trace/builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace waydown::trace {
namespace {

template <class Item>
Index append_item(GrowingList<Item>& items, Item item) {
  items.push_back(std::move(item));
  return static_cast<Index>(items.size() - 1);
}

bool is_teardown_topic(std::string_view topic) {
  return topic == "shutdown" || topic == "destroy" || topic == "dispose" || topic == "teardown";
}

}  // namespace

Index& IdTable::place_of(Id id, std::size_t dense_limit) {
  const bool is_text = (id.code & Id::text_bit) != 0;
  const std::uint32_t key = id.code & ~Id::text_bit;
  if (!is_text &&
      (key >= std::max(dense_limit, by_number_.size()) || (!sparse_.empty() && sparse_.contains(key))))
    return sparse_.try_emplace(key, none).first->second;
  std::vector<Index>& dense = is_text ? by_text_ : by_number_;
  if (key >= dense.size()) dense.resize(std::size_t{key} + 256, none);
  return dense[key];
}

template <class Item>
Index Builder::look_up(IdTable& table, GrowingList<Item>& items, Id id) {
  if (!present(id)) return none;
  Index& index = table.entry(id, dense_limit());
  if (index == none) index = append_item(items, {.id = id});
  return index;
}

Index Builder::bus(Id id) {
  if (present(id)) return look_up(bus_ids_, trace_.buses, id);
  if (unnamed_bus_ == none) unnamed_bus_ = append_item(trace_.buses, {});
  return unnamed_bus_;
}

std::optional<Error> Builder::add(const Line& line) {
  if (trace_.runs.empty() || line.kind == Kind::trace) begin_run(line.kind == Kind::trace ? line : Line{});
  if (line.ms) {
    if (!first_ms_) first_ms_ = line.ms;
    ms_ = static_cast<float>(std::clamp(*line.ms - *first_ms_, 0.0, 1e12));
  }
  const Index subject = apply(line);
  if (keeps_history_) trace_.calls.grow_to(trace_.subs.size());
  if (fault_) return std::exchange(fault_, std::nullopt);

  if (line.turn && (trace_.turns.empty() || trace_.turns.back().value != *line.turn)) {
    trace_.turns.push_back({now_, *line.turn});
  }
  trace_.records.push_back({line.kind, subject, ms_});
  ++now_;
  return std::nullopt;
}

Index Builder::apply(const Line& line) {
  switch (line.kind) {
    case Kind::open: return open_scope(line);
    case Kind::close: return close_scope(line);
    case Kind::bus: return declare_bus(line);
    case Kind::bus_end:
      end_bus(bus(line.bus), line.why == Why::collected ? Why::bus_collected : Why::bus_end);
      return bus(line.bus);
    case Kind::object: return declare_object(line);
    case Kind::destroy: return destroy_object(line);
    case Kind::sub: return subscribe(line);
    case Kind::unsub: return unsubscribe(line);
    case Kind::unsub_miss: return note_miss(line);
    case Kind::pub: return publish(line);
    case Kind::deliver: return deliver(line);
    case Kind::done: return finish_event(line);
    case Kind::source: return note_source(line);
    case Kind::end: trace_.runs.back().judged = std::min(trace_.runs.back().judged, now_); break;
    case Kind::dropped: {
      const auto count = static_cast<Index>(std::clamp<std::int64_t>(line.count, 0, none - 1));
      trace_.dropped_records += count;
      trace_.first_gap = std::min(trace_.first_gap, now_);
      return count;
    }
    case Kind::trace:
    case Kind::other: break;
  }
  return static_cast<Index>(trace_.runs.size() - 1);
}

Index Builder::reused(std::string_view kind, Id id) {
  fault_ = Error{.kind = "format",
                 .cause = fmt::format("the {} id \"{}\" is used twice in one run", kind, trace_.id_text(id))};
  return none;
}

void Builder::begin_run(const Line& header) {
  for (Index i = sub_ids_.first(); i < trace_.subs.size(); ++i) end_subscription(i, Why::restart);
  scope_ids_.restart(trace_.scopes.size());
  bus_ids_.restart(trace_.buses.size());
  object_ids_.restart(trace_.objects.size());
  sub_ids_.restart(trace_.subs.size());
  event_ids_.restart(trace_.events.size());
  latest_scopes_ = {};
  unnamed_bus_ = none;
  first_ms_.reset();
  ms_ = -1;
  judge_.begin_run();
  trace_.runs.push_back({.began = now_,
                         .app = header.name,
                         .engine = header.remark,
                         .sees_calls = header.sees,
                         .marks_done = header.marks_done});
}

Index Builder::open_scope(const Line& line) {
  const Index index = scope(line.scope);
  Scope& opened = trace_.scopes[index];
  if (opened.opened != none || opened.closed != none) return reused("scope", line.scope);
  opened.opened = now_;
  opened.name = line.name;
  opened.kept = line.kept;
  const Index last = std::exchange(latest_scopes_.try_emplace(line.name, none).first->second, index);
  opened.visit = last == none ? 1 : trace_.scopes[last].visit + 1;
  if (last != none) trace_.scopes[last].reopened = now_;
  if (judging()) judge_.opened(index);
  return index;
}

Index Builder::close_scope(const Line& line) {
  const Index index = scope(line.scope);
  Scope& closed = trace_.scopes[index];
  if (closed.closed != none) return index;
  closed.closed = now_;
  trace_.anything_ended = true;
  trace_.closed_scopes.push_back(index);
  for (const Index garbage : closed.buses) end_bus(garbage, Why::bus_scope);
  for (const Index member : closed.subs) check_due(member);
  if (judging()) judge_.closed(index);
  return index;
}

Index Builder::declare_bus(const Line& line) {
  const Index index = bus(line.bus);
  Bus& declared = trace_.buses[index];
  if (line.name != Text::empty) declared.name = line.name;
  if (line.remark != Text::empty) declared.api = line.remark;
  if (line.ref != Text::empty) declared.ref = line.ref;
  declared.declared = std::min(declared.declared, now_);
  if (const Index home = scope(line.scope); home != none) {
    trace_.scopes[home].buses.push_back(index);
    if (trace_.scopes[home].closed != none) end_bus(index, Why::bus_scope);
  }
  return index;
}

void Builder::end_bus(Index bus, Why why) {
  Bus& ended = trace_.buses[bus];
  if (ended.ended != none) return;
  ended.ended = now_;
  for (Index i = ended.last_sub; i != none; i = trace_.subs[i].previous_on_bus) end_subscription(i, why);
}

Index Builder::declare_object(const Line& line) {
  const Index index = object(line.object);
  Object& thing = trace_.objects[index];
  if (thing.destroyed != none) return reused("object", line.object);
  if (line.name != Text::empty) thing.name = line.name;
  if (line.type != Text::empty) thing.type = line.type;
  if (line.ref != Text::empty) thing.ref = line.ref;
  if (line.at) thing.at = line.at;
  if (thing.last_sub != none) ++trace_.amendments;
  if (const Index earlier = object(line.same);
      earlier != none && earlier != index && trace_.objects[earlier].reused == none) {
    trace_.objects[earlier].reused = now_;
    thing.first_id = std::min(trace_.objects[earlier].first_id, earlier);
    for (Index i = trace_.objects[earlier].last_sub; i != none; i = trace_.subs[i].previous_of_owner)
      check_due(i);
  }
  if (thing.scope != none || !present(line.scope)) return index;

  thing.scope = scope(line.scope);
  for (Index i = thing.last_sub; i != none; i = trace_.subs[i].previous_of_owner) {
    Subscription& earlier = trace_.subs[i];
    if (earlier.scope != thing.scope) trace_.scopes[thing.scope].subs.push_back(i);
    if (earlier.scope == none && earlier.haunted == none) earlier.scope = thing.scope;
    check_due(i);
  }
  return index;
}

Index Builder::destroy_object(const Line& line) {
  const Index index = object(line.object);
  Object& thing = trace_.objects[index];
  if (thing.destroyed != none) return index;
  thing.destroyed = now_;
  trace_.anything_ended = true;
  for (Index i = thing.last_sub; i != none; i = trace_.subs[i].previous_of_owner) check_due(i);
  return index;
}

Index Builder::subscribe(const Line& line) {
  Index& entry = sub_ids_.entry(line.sub, dense_limit());
  if (entry != none && trace_.subs[entry].began != none) return reused("subscription", line.sub);
  const Index index = entry = static_cast<Index>(trace_.subs.size());
  Subscription& added =
      trace_.subs.push_back(Subscription{.id = line.sub,
                                         .topic = line.topic,
                                         .handler = line.handler,
                                         .site = line.call.site,
                                         .call = line.call,
                                         .bus = bus(line.bus),
                                         .owner = object(line.owner),
                                         .scope = scope(line.scope),
                                         .began = now_,
                                         .once = line.once,
                                         .library = line.library,
                                         .guessed = line.guessed,
                                         .clean_up = is_teardown_topic(trace_.text[line.topic])});

  ++trace_.made_subs;
  if (added.library) ++trace_.engine_subs;
  if (added.owner != none) {
    Object& owner = trace_.objects[added.owner];
    added.previous_of_owner = std::exchange(owner.last_sub, index);
    if (added.scope == none) added.scope = owner.scope;
    if (owner.scope != none && owner.scope != added.scope) trace_.scopes[owner.scope].subs.push_back(index);
  }
  if (added.scope != none) trace_.scopes[added.scope].subs.push_back(index);
  Bus& home = trace_.buses[added.bus];
  added.previous_on_bus = std::exchange(home.last_sub, index);

  if (home.ended != none) {
    added.ended = now_;
    added.why = Why::bus_end;
    note_change(index, Phase::unborn, Phase::ended);
    return index;
  }
  note_change(index, Phase::unborn, Phase::live);
  if (judging()) judge_.subscribed(index, ms_);
  check_due(index);
  return index;
}

Index Builder::unsubscribe(const Line& line) {
  const Index index = sub(line.sub);
  Subscription& removed = trace_.subs[index];
  if (removed.ended != none) return index;
  removed.ended_by = scope(line.by);
  removed.end_site = line.call.site;
  end_subscription(index, line.why, {object(line.owner), line.library});
  return index;
}

void Builder::end_subscription(Index sub, Why why, Remover remover) {
  Subscription& ended = trace_.subs[sub];
  if (ended.began == none || ended.ended != none) return;
  ended.ended = now_;
  ended.why = why;
  note_change(sub, ended.haunted == none ? Phase::live : Phase::ghost, Phase::ended);
  if (judging() && why != Why::restart) judge_.ended(sub, remover);
}

void Builder::check_due(Index sub) {
  Subscription& checked = trace_.subs[sub];
  if (!judging() || (checked.ended != none && checked.haunted == none) || trace_.due(checked) == none) return;
  if (checked.haunted == none) {
    // A clean-up is meant to wait for the end of its level, also when its owner goes first.
    if (checked.clean_up && checked.scope != none && trace_.scopes[checked.scope].closed == none) return;
    checked.haunted = now_;
    note_change(sub, Phase::live, Phase::ghost);
  }
  judge_.overdue(sub);
}

void Builder::note_change(Index sub, Phase from, Phase to) {
  if (!keeps_history_) return;
  const auto listens = [](Phase phase) { return phase == Phase::live || phase == Phase::ghost ? 1U : 0U; };
  const auto haunts = [](Phase phase) { return phase == Phase::ghost ? 1U : 0U; };
  const Change last = trace_.changes.empty() ? Change{} : trace_.changes.back();
  trace_.changes.push_back({now_, sub, last.live + listens(to) - listens(from),
                            last.ghosts + haunts(to) - haunts(from), from, to});
}

Index Builder::note_miss(const Line& line) {
  const Index index =
      append_item(trace_.misses, {now_, bus(line.bus), line.topic, scope(line.by), line.call.site});
  Miss& miss = trace_.misses.back();
  if (miss.by == none) return index;
  const auto alike = [&](Index i) {
    const Miss& other = trace_.misses[i];
    return other.bus == miss.bus && other.topic == miss.topic && other.by == miss.by;
  };
  const std::uint32_t hash = hash_of({miss.bus, static_cast<Index>(miss.topic), miss.by});
  miss.previous_alike = std::exchange(trace_.latest_misses.entry(hash, alike), index);
  return index;
}

Index Builder::publish(const Line& line) {
  // Looked up first, so that a cause always stands before its effect and chains of causes end.
  const Index cause = event(line.cause);
  Index& entry = event_ids_.entry(line.event, dense_limit());
  if (entry != none && trace_.events[entry].record != none) return reused("event", line.event);
  const Index index = entry = static_cast<Index>(trace_.events.size());
  Event& added = trace_.events.push_back(Event{.id = line.event,
                                               .record = now_,
                                               .topic = line.topic,
                                               .bus = bus(line.bus),
                                               .cause = cause,
                                               .cause_sub = sub(line.cause_sub),
                                               .sender = object(line.sender),
                                               .data = line.payload,
                                               .query = line.query});
  if (cause != none) added.previous_effect = std::exchange(trace_.events[cause].last_effect, index);
  if (judging()) judge_.published(added);
  return index;
}

Index Builder::deliver(const Line& line) {
  const auto index = static_cast<Index>(trace_.deliveries.size());
  Delivery& added =
      trace_.deliveries.push_back(Delivery{now_, event(line.event), sub(line.sub), line.payload});
  added.previous_of_event = std::exchange(trace_.events[added.event].last_delivery, index);
  const Subscription& hearer = trace_.subs[added.sub];
  added.to_ghost = hearer.haunted != none && (hearer.ended == none || hearer.why == Why::once);
  if (keeps_history_) {
    trace_.calls.grow_to(trace_.subs.size());
    trace_.calls[added.sub].push_back(now_);
  }
  if (judging() && hearer.cause != none) judge_.delivered(added, hearer);
  return index;
}

Index Builder::finish_event(const Line& line) {
  const Index index = event(line.event);
  trace_.events[index].done = trace_.runs.back().marks_done = true;
  return index;
}

Index Builder::note_source(const Line& line) {
  const auto [entry, is_new] = sources_.try_emplace(line.name, static_cast<Index>(trace_.sources.size()));
  if (is_new) trace_.sources.emplace_back();
  trace_.sources[entry->second] = {line.name, line.remark, line.sees};
  return entry->second;
}

}  // namespace waydown::trace
